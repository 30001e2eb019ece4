#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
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

/// Where a walk up a session's parents gives up: headers can name each other as parents.
constexpr int kDeepestSubagent = 100;

/// The few facts of a session that lists, reports and searches go by. Texts are empty where they are unknown.
struct SessionMetadata {
  std::string_view agent;
  std::string id;
  std::string title;  ///< Or else the first prompt.
  std::string cwd;
  std::string parent_id;
  bool is_subagent = false;
  Time began_at = 0;    ///< Its own first line, not one that it copied.
  Time updated_at = 0;  ///< The latest time in the log. 0 if it has none.
  bool is_cleared = false;
  bool is_turn_open = false;
  bool is_readable = true;
  bool has_warnings = false;
  bool is_titled = false;
};

}  // namespace wi
