#pragma once

#include <optional>
#include <string>
#include <vector>

#include "agents/common/event_writer.h"
#include "agents/common/json_fields.h"

namespace wi::codex {

struct SessionMeta {
  event::SessionStarted start;
  std::string instructions;
  std::string version;
  std::optional<std::int64_t> first_own_ordinal;
  /// After a revert or a fork, this many lines of the earlier history are kept.
  std::int64_t kept_lines = 0;
  bool is_internal =
      false;  ///< True for a thread that Codex runs for itself, such as the review of an approval.
};

struct Goal {
  std::string objective;
  /// False for an update that a turn made, or that pauses or ends the goal.
  bool is_set_by_person = false;
  bool has_progress = false;
};

/// Holds the fields that we use of one log line.
struct Line {
  /// The innermost type that the line gives, such as "session_meta", "message" or "UserMessage".
  std::string kind;
  /// True for an `event_msg`, which is what Codex's UI shows, and often repeats what the model sees.
  bool is_event = false;
  /// True for a line of a log from before September 2025, which has response items without a wrapper or a
  /// time.
  bool is_bare = false;
  /// It is set, to a name such as "event_msg/new_kind", if Codex is not known to write such lines.
  std::optional<std::string> unknown_kind;
  std::optional<Time> time;
  std::optional<std::int64_t> ordinal;

  std::string id;  ///< The id of the turn, call, response or message that the line is about.
  std::string role;
  std::string name;
  std::string model;
  std::string error;
  std::string error_code;
  MessageText body;
  std::optional<std::int64_t> window;
  std::optional<Tokens> usage;
  std::optional<std::int64_t> running_total;
  std::optional<std::int64_t> estimate;
  std::optional<std::int64_t> exit_code;  ///< It is set only if a command failed.
  bool has_failed = false;  ///< True if the line says that its tool call failed or was declined.
  std::string subject;      ///< What a web search looked for, or the command of a local shell call.
  std::int64_t turns_rolled_back = 0;
  std::vector<event::FileTouched> files;
  std::string service_tier;
  LimitReading limits;
  Goal goal;
  SessionMeta meta;
};

/// Throws simdjson_error.
Line read_line(fields::Object& row);

}  // namespace wi::codex
