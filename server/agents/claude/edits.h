#pragma once

#include <string_view>
#include <vector>

#include "session/event.h"
#include "session/file_edit.h"

namespace wi::claude {

/// Implements `Agent::edits_of_call`.
std::vector<FileEdit> edits_of_call(const event::ToolCalled& called, const event::ToolReturned& returned,
                                    std::string_view result_line);

}  // namespace wi::claude
