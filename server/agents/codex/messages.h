#pragma once

#include "agents/codex/line.h"

namespace wi::codex {

/// Whether the line is something that the model wrote.
bool is_model_output(const Line& line);

/// Emits what a `response_item` adds to the conversation, if anything.
void transcribe_response_item(Line line, Transcriber& out);

}  // namespace wi::codex
