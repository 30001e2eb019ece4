#pragma once

#include <optional>
#include <string>
#include <vector>

#include "agents/common/json_fields.h"
#include "session/event.h"

namespace wi::workbuddy {

/// Holds the fields that we use of one line of a transcript.
struct Line {
  std::string type;
  std::string id;
  std::string parent_id;  ///< After a compaction, this names the last line before it.
  std::string role;
  std::string cwd;
  std::optional<Time> time;
  /// Each text is one block of a message, of reasoning or of a tool's result.
  std::vector<std::string> texts;
  std::int64_t attachments = 0;
  std::string call_id;
  std::string tool;
  std::string arguments;
  std::string title;
  std::string reply_id;
  std::string model;
  std::optional<Tokens> usage;
  bool has_failed = false;   ///< True for a tool that failed, or a reply that was cut off.
  bool is_internal = false;  ///< True if the app or another agent wrote the message, and not a person.
  bool is_summary = false;   ///< True if the message takes the place of all that came before it.
  /// True if the line is the request for a summary, or the model's answer to that.
  bool is_summarising = false;
};

/// Throws simdjson_error.
Line read_line(fields::Object& row);

/// Reads epoch milliseconds, or a date and time in text.
std::optional<Time> time_in(fields::Value value);

}  // namespace wi::workbuddy
