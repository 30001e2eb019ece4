#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "session/event.h"

/// What the tools of all agents have in common.
namespace wi {

struct ToolArguments {
  std::string subject;  ///< The most telling of them.
  std::string command;
  bool is_subject_a_path = false;
};

/// Empty unless `json` is an object: models do write bad JSON.
ToolArguments read_tool_arguments(const std::string& json);

/// `called` with its subject, and with what it does to a file if it is one of the tools, named as in Claude
/// Code, that read or write one.
event::ToolCalled with_subject(event::ToolCalled called);

/// Every text among them as the tool gets it, a line for each. Or `json` itself, if it is not JSON.
std::string texts_in_arguments(const std::string& json);

/// What may be a path among them: each argument that is named as one, the files of a patch, and each word of
/// a command. Nothing if they are not JSON, or have more than `limits::kPathsInCall`.
std::optional<std::set<std::string>> paths_in_arguments(const std::string& json);

/// The number that follows `marker`, if `line` starts with that and the number is not 0.
std::optional<std::int64_t> exit_code_after(std::string_view marker, std::string_view line);

}  // namespace wi
