#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "app/service.h"
#include "base/json.h"

namespace wi::breakpoints {

/// Says whether an agent asks us before its tool calls. Unless it does, no rule applies to it.
struct Enforcement {
  enum class State : std::uint8_t { Hooked, NotHooked, HooksDisabled, ProgramMissing, BadSettings };

  std::string_view agent;
  bool is_used = false;  ///< True if the agent has a home on this machine.
  State state = State::NotHooked;
  Time last_asked_at = 0;
  std::string file;     ///< The state comes from this settings file.
  std::string command;  ///< Running it mends the state, if a command can.
};

/// Notes the time, unless there is no state folder or it cannot be written.
void note_hook_call(const Path& state_folder, std::string_view agent);

/// Covers each agent that can be hooked, with its user's settings and those of `project`.
std::vector<Enforcement> check_enforcement(Service& service, const Path& project);

Json enforcement_json(const Enforcement& enforcement);
/// Returns a sentence such as "Not hooked. Run `…`.".
std::string enforcement_text(const Enforcement& enforcement);

}  // namespace wi::breakpoints
