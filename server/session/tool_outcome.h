#pragma once

#include <string>
#include <string_view>

#include "session/event.h"

/// These functions sum up what a tool returned, so that results can be compared without keeping their text.
namespace wi {

/// Returns a digest that is the same for results which differ only in durations, clock times and the
/// numbering that an agent adds. Any other number, such as a count of failed tests, makes a different
/// outcome.
Digest outcome_digest(const event::ToolReturned& returned);

/// Returns the line of a failed call's output that most likely says why it failed.
std::string error_line_of(std::string_view output);

/// True for a line that an agent puts around a command's own output.
bool is_output_wrapper(std::string_view line);

}  // namespace wi
