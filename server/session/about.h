#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "session/event.h"

namespace wi {

/// What a session is, and how well its log could be read.
struct AboutFold {
  std::optional<event::SessionStarted> start;
  std::optional<std::string> cwd;
  std::optional<std::string> title;
  std::optional<std::string> first_prompt;
  std::optional<std::string> model;
  std::optional<Time> updated_at;  ///< The latest time in the log, whose times can run backwards.
  std::optional<Time> began_at;    ///< The first time after what a fork copied.
  bool is_cleared = false;         ///< With no prompt since.
  bool is_turn_open = false;
  std::vector<Warning> damage;  ///< The first few.
  std::int64_t further_damage = 0;
  std::optional<Warning> refusal;

  void apply(const Event& event);
  bool has_transcript() const { return !start || start->has_transcript; }
  /// The refusal, or that there is nothing to count.
  std::optional<Warning> why_no_figures() const;
  /// The refusal, the damage, and how much more there was.
  std::vector<Warning> warnings() const;
};

}  // namespace wi
