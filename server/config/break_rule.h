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

/// The mildest first.
enum class BreakAction : std::uint8_t { Log, Pause, Stop };

std::string_view action_name(BreakAction action);

/// A breakpoint. All that it says must hold, and an empty text says nothing.
struct BreakRule {
  using Values = std::map<std::string, std::string>;
  /// The same in the config file, the API and state.db.
  static constexpr auto kKeys =
      std::to_array<std::string_view>({"gate", "tool", "match", "path", "contextOver", "costOver", "repeats",
                                       "session", "project", "action", "once"});

  std::string gate;
  std::string tool;
  std::string match;
  std::string path;
  std::optional<double> context_over;
  std::optional<double> cost_over;
  std::optional<std::int64_t> repeats;
  std::string session;
  std::string project;  ///< An absolute path.
  BreakAction action = BreakAction::Pause;
  bool is_once = false;

  /// By `kKeys`. A relative project starts at `base`. Throws `bad-parameter`.
  static BreakRule from(const Values& values, const Path& base);
  Values values() const;
  /// As the options of `break add`, without the action.
  std::string description() const;

  bool operator==(const BreakRule&) const = default;
};

/// By `BreakRule::kKeys`.
Json break_rule_json(const BreakRule& rule);

}  // namespace wi
