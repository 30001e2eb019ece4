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
  std::optional<std::int64_t> first_own_ordinal;
};

/// Holds the fields that we use of one log line.
struct Line {
  /// The innermost type that the line gives, such as "session_meta", "message" or "UserMessage".
  std::string kind;
  /// True for an `event_msg`, which is what Codex's UI shows, and often repeats what the model sees.
  bool is_event = false;
  std::optional<Time> time;
  std::optional<std::int64_t> ordinal;

  std::string id;  ///< The id of the turn, call, response or message that the line is about.
  std::string role;
  std::string name;
  std::string model;
  std::string error;
  MessageText body;
  std::optional<std::int64_t> window;
  std::optional<Tokens> usage;
  std::optional<std::int64_t> running_total;
  std::optional<std::int64_t> estimate;
  std::optional<std::int64_t> exit_code;  ///< It is set only if a command failed.
  std::vector<event::FileTouched> files;
  SessionMeta meta;
};

/// Throws simdjson_error.
Line read_line(fields::Object& row);

}  // namespace wi::codex
