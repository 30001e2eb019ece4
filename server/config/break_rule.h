#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "base/fs/file.h"
#include "base/json.h"

namespace wi {

/// The actions are in order from the mildest to the strictest.
enum class BreakAction : std::uint8_t { Log, Pause, Stop };

std::string_view action_name(BreakAction action);

/// A breakpoint's rule. It matches if all of its conditions hold. An empty or unset field is no condition.
struct BreakRule {
  using Values = std::map<std::string, std::string>;
  /// These keys are the same in the config file, the API and state.db.
  static constexpr auto kKeys = std::to_array<std::string_view>(
      {"gate", "tool", "match", "path", "command", "collision", "contextOver", "costOver", "limitOver",
       "budgetOver", "repeats", "session", "project", "action", "once"});

  std::string gate;
  std::string tool;
  std::string command;  ///< It is a program and some of its arguments.
  std::string match;
  std::string path;
  bool is_for_collisions = false;
  std::optional<double> context_over;
  std::optional<double> cost_over;
  std::optional<double> limit_over;
  std::optional<double> budget_over;
  std::optional<std::int64_t> repeats;
  std::string session;
  std::string project;  ///< The path is absolute.
  BreakAction action = BreakAction::Pause;
  bool is_once = false;

  /// Reads a rule from texts under the names in `kKeys`. A relative project starts at `base`. Throws
  /// `bad-parameter`.
  static BreakRule from(const Values& values, const Path& base);
  Values values() const;
  /// Returns the rule as the options of `break add`, without the action.
  std::string description() const;

  bool operator==(const BreakRule&) const = default;
};

/// Returns an object with the keys in `BreakRule::kKeys`.
Json break_rule_json(const BreakRule& rule);

}  // namespace wi
