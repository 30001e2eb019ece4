#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "session/event.h"

namespace wi {

struct UnknownLines {
  std::string kind;
  std::string agent_version;
  std::int64_t count = 0;
};

/// Collects a session's identity, title and times, what it last heard of the plan's limits, and how well
/// its log could be read.
struct AboutFold {
  std::optional<event::SessionStarted> start;
  std::optional<std::string> cwd;
  std::optional<std::string> title;
  std::optional<std::string> subagent_name;
  std::optional<std::string> first_prompt;
  std::optional<std::string> model;
  /// The greatest time in the log, which need not be that of its last line.
  std::optional<Time> updated_at;
  std::optional<Time> began_at;  ///< The first time after the lines that a fork copied.
  bool is_cleared = false;       ///< True if the conversation was cleared and no prompt has followed.
  bool is_turn_open = false;
  bool is_internal = false;  ///< True if the agent ran the session for its own purposes.
  /// The largest prompt that each of the first few models was sent, which its context window must have held.
  std::map<std::string, std::int64_t> largest_prompts;
  std::vector<LimitReading> limit_readings;  ///< There is one for each limit, which is the latest.
  /// Only the first few kinds are counted.
  std::vector<UnknownLines> unknown_lines;
  /// Only the first few warnings are kept, and `further_damage` counts the rest.
  std::vector<Warning> damage;
  std::int64_t further_damage = 0;
  /// It is set if the log as a whole cannot be read.
  std::optional<Warning> unreadable_reason;

  /// Returns the folder that the session began in, or an empty string.
  std::string starting_folder() const { return (start && start->cwd ? start->cwd : cwd).value_or(""); }
  void apply(const Event& event);
  bool has_transcript() const { return !start || start->has_transcript; }
  /// Returns a reason if the log was refused or there is no transcript, and otherwise nothing.
  std::optional<Warning> why_no_figures() const;
  /// Returns the refusal, the kept damage warnings, and one that counts the rest.
  std::vector<Warning> warnings() const;

 private:
  void note_prompt_size(const event::UsageSampled& sample);
  void note_limits(const LimitReading& reading);
  void count_unknown(const event::UnknownLine& line);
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
  bool is_internal = false;
  bool is_blank = false;  ///< True if the log is whole, and has no prompt, no model call and no title.
  bool has_unknown_lines = false;
  /// The number of prompts and model calls. Of several copies of a session, the one with the most is used.
  std::int64_t history_length = 0;
  /// The folder of the project that the session belongs to. For a session in a worktree it differs from
  /// `cwd`.
  std::string project_folder;
  /// After this time, every window of a plan's limit that the log tells of has reset. It is 0 if there is
  /// none.
  Time limits_reset_at = 0;
  bool is_stopped_by_limit = false;  ///< True if its latest turn ended at a usage limit.
};

}  // namespace wi
