#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "session/event.h"

namespace wi {

/// Collects a session's identity, title and times, and how well its log could be read.
struct AboutFold {
  std::optional<event::SessionStarted> start;
  std::optional<std::string> cwd;
  std::optional<std::string> title;
  std::optional<std::string> first_prompt;
  std::optional<std::string> model;
  /// The greatest time in the log, which need not be that of its last line.
  std::optional<Time> updated_at;
  std::optional<Time> began_at;  ///< The first time after the lines that a fork copied.
  bool is_cleared = false;       ///< True if the conversation was cleared and no prompt has followed.
  bool is_turn_open = false;
  /// Only the first few warnings are kept, and `further_damage` counts the rest.
  std::vector<Warning> damage;
  std::int64_t further_damage = 0;
  /// It is set if the log as a whole cannot be read.
  std::optional<Warning> unreadable_reason;

  void apply(const Event& event);
  bool has_transcript() const { return !start || start->has_transcript; }
  /// Returns a reason if the log was refused or there is no transcript, and otherwise nothing.
  std::optional<Warning> why_no_figures() const;
  /// Returns the refusal, the kept damage warnings, and one that counts the rest.
  std::vector<Warning> warnings() const;
};

/// A walk up a session's parents stops at this depth, because logs can name each other as parents.
constexpr int kMaxSubagentDepth = 100;

/// The few facts about a session that lists, reports and searches use. An unknown text is empty.
struct SessionMetadata {
  std::string_view agent;
  std::string id;
  std::string title;  ///< It is the first prompt if the session has no title.
  std::string cwd;
  std::string parent_id;
  bool is_subagent = false;
  Time began_at = 0;    ///< The time of the session's first own line, not of one that it copied.
  Time updated_at = 0;  ///< The greatest time in the log, or 0 if it has none.
  bool is_cleared = false;
  bool is_turn_open = false;
  bool is_readable = true;
  bool has_warnings = false;
  bool is_titled = false;
};

}  // namespace wi
