#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "session/event.h"

/// These functions interpret the arguments and results of tool calls, where agents agree on their form.
namespace wi {

struct ToolArguments {
  std::string subject;  ///< The most informative argument, such as a path or a command.
  std::string command;
  bool is_subject_a_path = false;
};

/// Returns empty fields unless `json` is an object, since models do write bad JSON.
ToolArguments read_tool_arguments(const std::string& json);

/// Returns the time limit that a command's arguments ask for, in milliseconds, or else 0.
std::int64_t timeout_in_arguments(const std::string& json);

/// Returns `called` with its subject filled in, and also its file access if it has the name of one of Claude
/// Code's file tools.
event::ToolCalled with_subject(event::ToolCalled called);

/// Returns every value in the arguments, unescaped, on a line of its own. Returns `json` itself if it is not
/// JSON.
std::string texts_in_arguments(const std::string& json);

/// Returns the texts that a call puts into a file, without those that only say where.
std::string written_texts_in_arguments(const std::string& json);

/// What a call's arguments name, as they spell it.
struct NamedTargets {
  std::string script;              ///< It is the shell command to run, or empty.
  std::string folder;              ///< It is set if the call says where to work.
  std::vector<std::string> paths;  ///< These are in its fields, and in the headers of a patch.
  std::vector<std::string> written_files;
};

/// Returns nothing if the arguments are not JSON.
std::optional<NamedTargets> targets_in_arguments(std::string_view tool, const std::string& json);

/// Returns the number that follows `marker`, if `line` starts with `marker` and the number is not 0.
std::optional<std::int64_t> exit_code_after(std::string_view marker, std::string_view line);

TodoStatus todo_status_named(std::string_view name);

/// Returns the change that a call of a to-do tool makes. Returns nothing for any other tool, or if the
/// arguments make no sense. docs/log-formats.md#to-do-lists describes these tools.
std::optional<event::TodosChanged> todo_change_in(const event::ToolCalled& called);

/// Returns the id that a tool's result gives a new to-do, or an empty string.
std::string todo_id_in(std::string_view result);

/// Knows the built-in tools of every agent.
ToolRole role_of_tool(std::string_view name);

}  // namespace wi
