#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// What the tools of all agents have in common.
namespace wi {

struct ToolArguments {
  std::string subject;  ///< The most telling of them.
  std::string command;
  bool is_subject_a_path = false;
};

/// Empty unless `json` is an object: models do write bad JSON.
ToolArguments read_tool_arguments(const std::string& json);

/// Every text among them as the tool gets it, a line for each. Or `json` itself, if it is not JSON.
std::string texts_in_arguments(const std::string& json);

/// What may be a path among them: each argument that is named as one, the files of a patch, and each word of
/// a command.
std::vector<std::string> paths_in_arguments(const std::string& json);

/// The number that follows `marker`, if `line` starts with that and the number is not 0.
std::optional<std::int64_t> exit_code_after(std::string_view marker, std::string_view line);

}  // namespace wi
