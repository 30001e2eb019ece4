#include "agents/codex/line.h"

#include <algorithm>

#include "base/calendar.h"

namespace wi::codex {
namespace {

using fields::find;
using fields::is_a;
using fields::Object;
using fields::object_if_any;
using fields::optional_count;
using fields::text_or_empty;
using fields::Value;
using simdjson::ondemand::json_type;

/// Reads a string or a list of parts.
void read_body(Object& object, std::string_view key, MessageText& body) {
  std::optional<Value> value = find(object, key);
  if (!value || !is_a(json_type::array, *value)) {
    if (value) body.add(fields::text_of(*value));
    return;
  }
  for (Value element : value->get_array()) {
    if (!is_a(json_type::object, element)) continue;
    Object part = element.get_object();
    if (text_or_empty(part, "type").ends_with("image")) ++body.attachments;
    body.add(text_or_empty(part, "text"));
  }
}

/// Codex's input includes what was read from the cache or written to it, and its output includes the
/// reasoning.
Tokens read_usage(Object& usage) {
  const std::int64_t input = optional_count(usage, "input_tokens").value_or(0);
  const std::int64_t read = optional_count(usage, "cached_input_tokens").value_or(0);
  const std::int64_t written = optional_count(usage, "cache_write_input_tokens").value_or(0);
  return {std::max<std::int64_t>(0, input - read - written), read, written,
          optional_count(usage, "output_tokens").value_or(0)};
}

void read_meta(Object& payload, SessionMeta& meta) {
  event::SessionStarted& start = meta.start;
  start.id = text_or_empty(payload, "id");
  start.created_at = parse_timestamp(text_or_empty(payload, "timestamp"));
  start.cwd = fields::optional_text(payload, "cwd");
  start.parent_id = fields::optional_text(payload, "parent_thread_id");
  if (!start.parent_id) start.parent_id = fields::optional_text(payload, "forked_from_id");
  meta.first_own_ordinal = optional_count(payload, "subagent_history_start_ordinal");
  if (auto instructions = object_if_any(payload, "base_instructions"))
    meta.instructions = text_or_empty(*instructions, "text");

  std::optional<Object> source = object_if_any(payload, "source");
  std::optional<Value> subagent = source ? find(*source, "subagent") : std::nullopt;
  start.is_subagent = subagent.has_value();
  if (!subagent || !is_a(json_type::object, *subagent)) return;
  Object how = subagent->get_object();
  if (auto spawn = object_if_any(how, "thread_spawn"))
    start.parent_id = fields::optional_text(*spawn, "parent_thread_id");
}

void read_token_count(Object& payload, Line& line) {
  std::optional<Object> info = object_if_any(payload, "info");
  if (!info) return;
  if (auto total = object_if_any(*info, "total_token_usage")) line.running_total = read_usage(*total).total();
  if (auto last = object_if_any(*info, "last_token_usage")) {
    line.usage = read_usage(*last);
    if (line.usage->prompt() == 0) line.estimate = optional_count(*last, "total_tokens");
  }
  line.window = optional_count(*info, "model_context_window");
}

void read_changes(Object& item, Line& line) {
  std::optional<Object> changes = object_if_any(item, "changes");
  if (!changes) return;
  for (auto field : *changes) {
    std::string path(field.unescaped_key(/*allow_replacement=*/true).value());
    Object change = field.value().get_object();
    const bool is_new = text_or_empty(change, "type") == "add";
    line.files.push_back(
        {.path = std::move(path), .access = is_new ? FileAccess::Created : FileAccess::Changed});
  }
}

/// Codex has no tool for reading files, but it works out which commands only read one.
void read_file_reads(Object& item, Line& line) {
  std::optional<Value> commands = find(item, "parsed_cmd");
  if (!commands || !is_a(json_type::array, *commands)) return;
  for (Object command : commands->get_array()) {
    if (text_or_empty(command, "type") != "read") continue;
    if (std::string path = text_or_empty(command, "path"); !path.empty())
      line.files.push_back({.path = std::move(path)});
  }
}

void read_item(Object item, Line& line) {
  line.kind = text_or_empty(item, "type");
  line.id = text_or_empty(item, "id");
  if (line.kind == "UserMessage") read_body(item, "content", line.body);
  if (std::optional<Value> code = find(item, "exit_code"); code && is_a(json_type::number, *code)) {
    if (const std::int64_t number = code->get_int64(); number != 0) line.exit_code = number;
  }
  if (text_or_empty(item, "status") != "completed") return;
  if (line.kind == "FileChange") read_changes(item, line);
  if (line.kind == "CommandExecution") read_file_reads(item, line);
}

void read_event(Object& payload, Line& line) {
  line.id = text_or_empty(payload, "turn_id");
  if (line.kind == "token_count") {
    read_token_count(payload, line);
  } else if (line.kind == "item_completed") {
    if (const std::optional<Object> item = object_if_any(payload, "item")) read_item(*item, line);
  } else if (line.kind == "user_message") {
    read_body(payload, "message", line.body);
    for (const char* key : {"images", "local_images"}) {
      std::optional<Value> images = find(payload, key);
      if (images) line.body.attachments += static_cast<std::int64_t>(images->count_elements().value());
    }
  } else if (line.kind == "task_started") {
    line.window = optional_count(payload, "model_context_window");
  } else if (std::optional<Object> error = object_if_any(payload, "error")) {
    line.error = text_or_empty(*error, "message");
  }
}

void read_response_item(Object& payload, Line& line) {
  line.role = text_or_empty(payload, "role");
  line.name = text_or_empty(payload, "name");
  line.id = text_or_empty(payload, line.kind.find("call") != std::string::npos ? "call_id" : "id");
  for (const char* key : {"summary", "content", "arguments", "input", "output"})
    read_body(payload, key, line.body);
}

}  // namespace

Line read_line(Object& row) {
  Line line{.time = parse_timestamp(text_or_empty(row, "timestamp")),
            .ordinal = optional_count(row, "ordinal")};
  line.kind = fields::text(fields::field(row, "type"));
  std::optional<Object> payload = object_if_any(row, "payload");
  if (!payload) return line;

  if (line.kind == "event_msg" || line.kind == "response_item") {
    line.is_event = line.kind == "event_msg";
    line.kind = text_or_empty(*payload, "type");
    (line.is_event ? read_event : read_response_item)(*payload, line);
  } else if (line.kind == "session_meta") {
    read_meta(*payload, line.meta);
  } else if (line.kind == "compacted") {
    read_body(*payload, "message", line.body);
    line.id = text_or_empty(*payload, "compaction_response_id");
  } else if (line.kind == "token_usage_record" || line.kind == "turn_context") {
    line.id = text_or_empty(*payload, "response_id");
    line.model = text_or_empty(*payload, "model");
    if (std::optional<Object> usage = object_if_any(*payload, "usage")) line.usage = read_usage(*usage);
  }
  return line;
}

}  // namespace wi::codex
