#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "agents/agent.h"

namespace wi::codex {

/// Implements `Agent::edits_of_call`, for the builds that log nothing of a patch but its call.
std::vector<FileEdit> edits_of_call(const event::ToolCalled& called, const event::ToolReturned& returned);

/// Implements `Agent::edits_reported_in`.
ReportedEdits edits_reported_in(std::string_view line);

}  // namespace wi::codex
