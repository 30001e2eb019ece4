#pragma once

#include <memory>
#include <string>

#include "agents/agent.h"
#include "agents/codex/line.h"

namespace wi::codex {

/// Whether the line is something that the model wrote.
bool is_model_output(const Line& line);

/// Emits what a `response_item` adds to the conversation, if anything.
void transcribe_response_item(Line line, EventWriter& out);

std::unique_ptr<Decoder> create_decoder(const std::string& saved);

}  // namespace wi::codex
