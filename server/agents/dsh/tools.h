#pragma once

#include "session/event.h"

/// What DSH's own tools mean by their arguments and their results.
namespace wi::dsh {

/// Fills in the subject and the file access, from the name and the arguments.
void interpret(event::ToolCalled& called);

/// Fills in the exit code and whether a file was created, from the text.
void interpret(event::ToolReturned& returned);

}  // namespace wi::dsh
