#include "agents/codex/line.h"

#include <algorithm>
#include <array>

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

// In each list, the first few kinds are read. The others repeat those, or hold nothing that a figure depends
// on.
constexpr auto kLineTypes = std::to_array<std::string_view>(
    {"session_meta", "turn_context", "token_usage_record", "compacted", "inter_agent_communication",
     "inter_agent_communication_metadata", "world_state"});
constexpr auto kResponseItemTypes = std::to_array<std::string_view>(
    {"message", "reasoning", "function_call", "function_call_output", "custom_tool_call",
     "custom_tool_call_output", "local_shell_call", "tool_search_call", "tool_search_output",
     "web_search_call", "image_generation_call", "agent_message", "additional_tools", "compaction",
     "compaction_summary", "context_compaction", "ghost_snapshot"});
constexpr auto kEventTypes = std::to_array<std::string_view>({"token_count",
                                                              "item_completed",
                                                              "task_started",
                                                              "task_complete",
                                                              "turn_aborted",
                                                              "user_message",
                                                              "thread_goal_updated",
                                                              "thread_rolled_back",
                                                              "thread_settings_applied",
                                                              "mcp_tool_call_end",
                                                              "patch_apply_end",
                                                              "web_search_end",
                                                              "agent_message",
                                                              "agent_reasoning",
                                                              "agent_reasoning_raw_content",
                                                              "collab_agent_interaction_end",
                                                              "collab_agent_spawn_end",
                                                              "collab_close_end",
                                                              "collab_resume_end",
                                                              "collab_waiting_end",
                                                              "context_compacted",
                                                              "dynamic_tool_call_request",
                                                              "dynamic_tool_call_response",
                                                              "entered_review_mode",
                                                              "error",
                                                              "exec_command_end",
                                                              "exited_review_mode",
                                                              "guardian_assessment",
                                                              "image_generation_end",
                                                              "sub_agent_activity",
                                                              "thread_name_updated",
                                                              "undo_completed",
                                                              "view_image_tool_call"});
constexpr auto kItemTypes = std::to_array<std::string_view>(
    {"UserMessage", "CommandExecution", "FileChange", "McpToolCall", "DynamicToolCall", "WebSearch",
     "Extension", "AgentMessage", "CollabAgentToolCall", "ContextCompaction", "EnteredReviewMode",
     "ExitedReviewMode", "HookPrompt", "ImageGeneration", "ImageView", "Plan", "Reasoning",
     "SubAgentActivity"});

void note_if_unknown(Line& line, std::string_view prefix, const auto& known_kinds) {
  if (std::ranges::find(known_kinds, line.kind) == known_kinds.end())
    line.unknown_kind = std::string(prefix) + line.kind;
}

bool says_failed(std::string_view status) {
  return status == "failed" || status == "declined";
}

bool is_false(Object& object, std::string_view key) {
  std::optional<Value> value = find(object, key);
  return value && is_a(json_type::boolean, *value) && !value->get_bool().value();
}

/// Reads a string, a list of parts, or an object as its JSON.
void read_body(Object& object, std::string_view key, MessageText& body) {
  std::optional<Value> value = find(object, key);
  if (!value) return;
  if (!is_a(json_type::array, *value)) {
    body.add(is_a(json_type::object, *value) ? value->raw_json().value() : fields::text_of(*value));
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

void read_source(Object& source, SessionMeta& meta) {
  meta.is_internal |= find(source, "internal").has_value();
  std::optional<Value> subagent = find(source, "subagent");
  if (!subagent) return;
  meta.start.is_subagent = true;
  std::string purpose;
  if (is_a(json_type::object, *subagent)) {
    Object how = subagent->get_object();
    if (auto spawn = object_if_any(how, "thread_spawn"))
      meta.start.parent_id = fields::optional_text(*spawn, "parent_thread_id");
    purpose = text_or_empty(how, "other");
  } else {
    purpose = fields::text_of(*subagent);
  }
  meta.is_internal |=
      purpose.starts_with("guardian") || purpose == "compact" || purpose == "memory_consolidation";
}

void read_meta(Object& payload, SessionMeta& meta) {
  event::SessionStarted& start = meta.start;
  start.id = text_or_empty(payload, "id");
  start.cwd = fields::optional_text(payload, "cwd");
  start.parent_id = fields::optional_text(payload, "parent_thread_id");
  if (!start.parent_id) start.parent_id = fields::optional_text(payload, "forked_from_id");
  meta.first_own_ordinal = optional_count(payload, "subagent_history_start_ordinal");
  meta.version = text_or_empty(payload, "cli_version");
  meta.is_internal = text_or_empty(payload, "thread_source").starts_with("guardian");
  if (auto base = object_if_any(payload, "history_base"))
    meta.kept_lines = optional_count(*base, "end_ordinal_exclusive").value_or(0);
  if (auto instructions = object_if_any(payload, "base_instructions"))
    meta.instructions = text_or_empty(*instructions, "text");

  if (std::optional<Object> source = object_if_any(payload, "source")) read_source(*source, meta);
  start.is_subagent |= meta.is_internal;
}

/// Early builds say in how many seconds a window resets, and later ones at what time.
std::optional<LimitWindow> read_limit_window(Object& window, Time now) {
  constexpr double kMaxSeconds = 1e11;
  const std::optional<double> used_percent = fields::number_if_any(window, "used_percent");
  const double minutes = fields::number_if_any(window, "window_minutes").value_or(0);
  if (!used_percent || minutes < 1 || minutes > LimitWindow::kMaxMinutes) return std::nullopt;
  LimitWindow read{static_cast<std::int64_t>(minutes), std::max(0.0, *used_percent)};
  for (const auto& [key, start] : {std::pair("resets_in_seconds", now), std::pair("resets_at", Time{0})}) {
    const double seconds = fields::number_if_any(window, key).value_or(-1);
    if (seconds >= 0 && seconds < kMaxSeconds) read.resets_at = start + static_cast<Time>(seconds * 1000);
  }
  return read;
}

LimitReading read_limits(Object& limits, Time now) {
  constexpr std::size_t kNameGraphemes = 80;
  LimitReading reading{excerpt(text_or_empty(limits, "limit_id"), kNameGraphemes),
                       excerpt(text_or_empty(limits, "limit_name"), kNameGraphemes), now};
  if (reading.id.empty()) reading.id = "codex";
  if (reading.name.empty() && reading.id != "codex") reading.name = reading.id;
  for (const char* key : {"primary", "secondary"}) {
    std::optional<Object> window = object_if_any(limits, key);
    if (const std::optional<LimitWindow> read = window ? read_limit_window(*window, now) : std::nullopt)
      reading.windows.push_back(*read);
  }
  return reading;
}

void read_token_count(Object& payload, Line& line) {
  if (std::optional<Object> limits = object_if_any(payload, "rate_limits"); limits && line.time)
    line.limits = read_limits(*limits, *line.time);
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
  for (simdjson::ondemand::field field : *changes) {
    std::string path(fields::unescaped_key(field));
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

/// Reads the `action` of a web search or a local shell call.
void read_action(Object& call, Line& line) {
  read_body(call, "action", line.body);
  call.reset().value();
  line.subject = text_or_empty(call, "query");
  std::optional<Object> action = object_if_any(call, "action");
  if (!action) return;
  for (const char* key : {"query", "queries", "url", "command"}) {
    std::optional<Value> value = line.subject.empty() ? find(*action, key) : std::nullopt;
    if (!value) continue;
    if (!is_a(json_type::array, *value)) {
      line.subject = fields::text_of(*value);
      continue;
    }
    for (auto word : value->get_array())
      line.subject.append(line.subject.empty() ? "" : " ").append(fields::text_of(word.value()));
  }
}

bool has_mcp_call_failed(Object& event) {
  std::optional<Object> result = object_if_any(event, "result");
  if (!result) return false;
  if (find(*result, "Err")) return true;
  std::optional<Object> answer = object_if_any(*result, "Ok");
  return answer && (fields::is_true(*answer, "isError") || fields::is_true(*answer, "is_error"));
}

void read_goal(Object& event, Line& line) {
  const bool is_from_turn = !line.id.empty() || !text_or_empty(event, "turnId").empty();
  std::optional<Object> goal = object_if_any(event, "goal");
  if (!goal) return;
  line.goal.objective = text_or_empty(*goal, "objective");
  line.goal.is_set_by_person = !is_from_turn && text_or_empty(*goal, "status") == "active";
  line.goal.has_progress =
      optional_count(*goal, "tokensUsed") > 0 || optional_count(*goal, "timeUsedSeconds") > 0;
}

void read_item(Object item, Line& line) {
  line.kind = text_or_empty(item, "type");
  note_if_unknown(line, "item_completed/", kItemTypes);
  if (line.kind == "Extension" && text_or_empty(item, "kind") == "web.search") line.kind = "WebSearch";
  if (line.kind == "WebSearch") read_action(item, line);
  line.id = text_or_empty(item, "id");
  if (line.kind == "UserMessage") read_body(item, "content", line.body);
  if (std::optional<Value> code = find(item, "exit_code"); code && is_a(json_type::number, *code)) {
    if (const std::int64_t number = code->get_int64(); number != 0) line.exit_code = number;
  }
  const std::string status = text_or_empty(item, "status");
  line.has_failed = says_failed(status);
  if (status != "completed") return;
  if (line.kind == "FileChange") read_changes(item, line);
  if (line.kind == "CommandExecution") read_file_reads(item, line);
}

void read_event(Object& payload, Line& line) {
  note_if_unknown(line, "event_msg/", kEventTypes);
  line.id = text_or_empty(payload, line.kind.ends_with("_end") ? "call_id" : "turn_id");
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
  } else if (line.kind == "thread_settings_applied") {
    if (std::optional<Object> settings = object_if_any(payload, "thread_settings"))
      line.service_tier = text_or_empty(*settings, "service_tier");
  } else if (line.kind == "error") {
    line.error = text_or_empty(payload, "message");
    line.error_code = text_or_empty(payload, "codex_error_info");
  } else if (line.kind == "thread_goal_updated") {
    read_goal(payload, line);
  } else if (line.kind == "thread_rolled_back") {
    line.turns_rolled_back = optional_count(payload, "num_turns").value_or(0);
  } else if (line.kind == "mcp_tool_call_end") {
    line.has_failed = has_mcp_call_failed(payload);
  } else if (line.kind == "patch_apply_end") {
    line.has_failed = says_failed(text_or_empty(payload, "status")) || is_false(payload, "success");
  } else if (line.kind == "web_search_end") {
    read_action(payload, line);
  } else if (std::optional<Object> error = object_if_any(payload, "error")) {
    line.error = text_or_empty(*error, "message");
    line.error_code = text_or_empty(*error, "codex_error_info");
  }
}

void read_response_item(Object& payload, Line& line) {
  note_if_unknown(line, "response_item/", kResponseItemTypes);
  line.role = text_or_empty(payload, "role");
  line.name = text_or_empty(payload, "name");
  const bool is_about_call = line.kind.find("call") != std::string::npos || line.kind == "tool_search_output";
  line.id = text_or_empty(payload, is_about_call ? "call_id" : "id");
  if (is_about_call) line.has_failed = says_failed(text_or_empty(payload, "status"));
  if (is_about_call && line.id.empty() && !line.kind.starts_with("tool_search"))
    line.id = text_or_empty(payload, "id");

  if (line.kind == "web_search_call" || line.kind == "local_shell_call") return read_action(payload, line);
  if (line.kind == "image_generation_call") line.subject = text_or_empty(payload, "revised_prompt");
  if (line.kind == "tool_search_output") {
    if (std::optional<Value> tools = find(payload, "tools")) line.body.add(tools->raw_json().value());
  }
  for (const char* key : {"summary", "content", "arguments", "input", "output"})
    read_body(payload, key, line.body);
}

/// Such a log has a header without a type, response items, and records of a state that holds nothing of use.
void read_bare_line(Object& row, Line& line) {
  line.is_bare = true;
  if (!line.kind.empty()) return read_response_item(row, line);
  if (find(row, "record_type")) return;
  line.kind = "session_meta";
  read_meta(row, line.meta);
  line.meta.start.created_at = line.time;
  if (line.meta.start.id.empty() || !line.time) throw simdjson::simdjson_error(simdjson::NO_SUCH_FIELD);
}

}  // namespace

Line read_line(Object& row) {
  Line line{.time = parse_timestamp(text_or_empty(row, "timestamp")),
            .ordinal = optional_count(row, "ordinal")};
  line.kind = fields::optional_text(row, "type").value_or("");
  std::optional<Object> payload = line.kind.empty() ? std::nullopt : object_if_any(row, "payload");
  if (!payload && (line.kind.empty() || !line.time)) {
    read_bare_line(row, line);
    return line;
  }
  if (line.kind == "event_msg" || line.kind == "response_item") {
    if (!payload) return line;
    line.is_event = line.kind == "event_msg";
    line.kind = text_or_empty(*payload, "type");
    (line.is_event ? read_event : read_response_item)(*payload, line);
    return line;
  }

  note_if_unknown(line, "", kLineTypes);
  if (!payload) return line;
  if (line.kind == "session_meta") {
    read_meta(*payload, line.meta);
    line.meta.start.created_at = parse_timestamp(text_or_empty(*payload, "timestamp"));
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
