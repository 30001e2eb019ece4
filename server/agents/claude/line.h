#pragma once

#include <optional>
#include <string>
#include <vector>

#include "agents/common/event_writer.h"
#include "agents/common/json_fields.h"

namespace wi::claude {

/// A `user` or `assistant` line's message, or an attachment's content.
struct Message {
  std::string id;
  std::string model;
  std::string stop_reason;
  MessageText body;
  std::string context;  ///< The text blocks that only give context for a prompt. They are not in `body`.
  std::string reasoning;
  std::vector<event::ToolCalled> calls;
  std::vector<event::ToolReturned> results;
  std::optional<Tokens> usage;
  std::int64_t hour_cache_writes = 0;
  BillingFacts billing;
  /// It is set if the reply took several requests, whose sum `usage` is.
  std::optional<std::int64_t> last_prompt_tokens;
  std::vector<event::AdvisorConsulted> advisors;  ///< Their keys are not set.
};

struct Compaction {
  bool is_automatic = false;
  std::optional<std::int64_t> tokens_before;
  std::optional<std::int64_t> tokens_after;
  bool is_partial = false;  ///< True if some of the messages were kept as they were.
};

/// Holds the fields that we use of one log line. They come in any order, and `type` is often among the last,
/// so a line is read whole before it is translated.
struct Line {
  std::string type;
  std::string subtype;  ///< It is set for a system line or an attachment.
  std::string uuid;
  std::string parent_uuid;  ///< After a compaction, this names the last line before it.
  std::string leaf_uuid;    ///< The last line of the conversation that a summary or a rewind is about.
  std::string version;
  std::string cwd;
  std::string session_id;
  std::string forked_from;
  std::string origin;
  std::string title;
  std::string requested_model;
  /// The id of the request that an `api-request` line describes, or that a reply answers.
  std::string request_id;
  std::string started_call_id;
  std::string error;  ///< It is a code on a reply that stands for an error, and a message on a retry.
  std::int64_t retry_delay_milliseconds = 0;
  std::optional<Time> time;
  bool is_sidechain = false;
  bool is_meta = false;
  bool is_summary = false;
  bool is_api_error = false;
  bool is_queued_prompt = false;
  bool is_rewind = false;
  std::int64_t web_searches = 0;  ///< The tool whose result this is made this many.
  bool has_guessed_cost = false;
  MessageText answers;  ///< What the person chose or typed when a tool asked them questions.
  Message message;
  Compaction compaction;
  std::optional<event::PreambleChanged> preamble;
  event::Tallied tally;
};

/// Throws simdjson_error.
Line read_line(fields::Object& row);

/// Returns the line's kind, such as "user" or "system/api_error", unless it is one that Claude Code is known
/// to write.
std::optional<std::string> unknown_kind_of(const Line& line);

}  // namespace wi::claude
