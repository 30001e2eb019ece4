#pragma once

#include <optional>
#include <string>
#include <vector>

#include "agents/common/event_writer.h"
#include "agents/common/json_fields.h"

namespace wi::codex {

struct Meta {
  event::SessionStarted start;
  std::string instructions;
  std::optional<std::int64_t> first_own_ordinal;
};

/// All that we use of one line.
struct Line {
  /// The innermost that the line gives: "session_meta", "message", "task_started", "UserMessage" and so on.
  std::string kind;
  bool is_event = false;  ///< What the UI shows, which often repeats what the model sees.
  std::optional<Time> time;
  std::optional<std::int64_t> ordinal;

  std::string id;  ///< Of whatever it is about: a turn, a call, a response or a message.
  std::string role;
  std::string name;
  std::string model;
  std::string error;
  MessageText said;
  std::optional<std::int64_t> window;
  std::optional<Tokens> usage;
  std::optional<std::int64_t> running_total;
  std::optional<std::int64_t> estimate;
  std::optional<std::int64_t> exit_code;  ///< Of a command that failed.
  std::vector<event::FileTouched> files;
  Meta meta;
};

/// Throws simdjson_error.
Line read_line(fields::Object& row);

}  // namespace wi::codex
