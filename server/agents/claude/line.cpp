#include "agents/claude/line.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

#include "agents/claude/user_text.h"
#include "base/calendar.h"
#include "base/text/text.h"

namespace wi::claude {
namespace {

using fields::for_each_field;
using fields::is_a;
using fields::Object;
using fields::optional_count;
using fields::text_of;
using fields::text_or_empty;
using fields::Value;
using simdjson::ondemand::json_type;

// The first few of each list are read. The others are known to hold nothing that a figure depends on.
constexpr auto kLineTypes = std::to_array<std::string_view>({"assistant",
                                                             "user",
                                                             "attachment",
                                                             "system",
                                                             "summary",
                                                             "custom-title",
                                                             "ai-title",
                                                             "cost-state",
                                                             "last-prompt",
                                                             "api-request-shape",
                                                             "api-request",
                                                             "api-request-blob",
                                                             "api-request-route",
                                                             "agent-color",
                                                             "agent-name",
                                                             "agent-setting",
                                                             "atis-latch",
                                                             "attribution-snapshot",
                                                             "bridge-session",
                                                             "call-started",
                                                             "content-replacement",
                                                             "file-history-delta",
                                                             "file-history-snapshot",
                                                             "frame-link",
                                                             "mode",
                                                             "permission-mode",
                                                             "pr-link",
                                                             "progress",
                                                             "queue-operation",
                                                             "tag",
                                                             "tools-used",
                                                             "worktree-state"});
constexpr auto kSystemSubtypes = std::to_array<std::string_view>(
    {"turn_duration", "compact_boundary", "local_command", "api_error", "away_summary", "bridge_status",
     "informational", "microcompact_boundary", "scheduled_task_fire", "stop_hook_summary"});

void read_content(Value content, Message& message, bool separates_context = false);

void read_block(Object block, Message& message, bool separates_context) {
  const std::string type = text_or_empty(block, "type");
  if (type == "text") {
    const std::string text = text_or_empty(block, "text");
    if (separates_context && is_context_block(text)) {
      message.context.append(message.context.empty() ? "" : "\n").append(text);
    } else {
      message.body.add(text);
    }
  } else if (type == "thinking") {
    message.reasoning += text_or_empty(block, "thinking");
  } else if (type == "image" || type == "document") {
    ++message.body.attachments;
  } else if (type == "tool_use") {
    event::ToolCalled& called = message.calls.emplace_back(
        event::ToolCalled{text_or_empty(block, "id"), text_or_empty(block, "name")});
    if (std::optional<Value> input = fields::find(block, "input"))
      called.arguments = input->raw_json().value();
  } else if (type == "tool_result") {
    Message inner;
    if (const std::optional<Value> content = fields::find(block, "content")) read_content(*content, inner);
    message.results.push_back({.call_id = text_or_empty(block, "tool_use_id"),
                               .text = std::move(inner.body.text),
                               .attachments = inner.body.attachments,
                               .is_error = fields::is_true(block, "is_error")});
  }
}

/// Reads a string or a list of blocks. The limit on a line's nesting bounds the recursion.
void read_content(Value content, Message& message, bool separates_context) {
  if (!is_a(json_type::array, content)) {
    message.body.add(text_of(content));
    return;
  }
  for (Value block : content.get_array()) {
    if (is_a(json_type::object, block)) read_block(block.get_object(), message, separates_context);
  }
}

std::pair<Tokens, std::int64_t> read_tokens_and_hour_writes(Object& usage) {
  Tokens tokens;
  tokens.uncached_input = optional_count(usage, "input_tokens").value_or(0);
  tokens.cache_write = optional_count(usage, "cache_creation_input_tokens").value_or(0);
  tokens.cache_read = optional_count(usage, "cache_read_input_tokens").value_or(0);
  tokens.output = optional_count(usage, "output_tokens").value_or(0);
  std::optional<Object> writes = fields::object_if_any(usage, "cache_creation");
  const std::int64_t for_an_hour =
      writes ? optional_count(*writes, "ephemeral_1h_input_tokens").value_or(0) : 0;
  return {tokens, std::min(for_an_hour, tokens.cache_write)};
}

/// The reply's usage is the sum of the iterations of the type "message", and leaves out the advisor's.
void read_iterations(Value iterations, Message& message) {
  if (!is_a(json_type::array, iterations)) return;
  std::int64_t requests = 0;
  std::int64_t last_prompt = 0;
  for (Value each : iterations.get_array()) {
    if (!is_a(json_type::object, each)) continue;
    Object iteration = each.get_object();
    const std::string type = text_or_empty(iteration, "type");
    const auto [tokens, hour_cache_writes] = read_tokens_and_hour_writes(iteration);
    if (type == "advisor_message")
      message.advisors.push_back({text_or_empty(iteration, "model"), tokens, hour_cache_writes});
    // The try before a fallback failed, and is not in the sum.
    if (type == "fallback_message") requests = std::max<std::int64_t>(0, requests - 1);
    if (type != "message" && type != "fallback_message") continue;
    ++requests;
    last_prompt = tokens.prompt();
  }
  if (requests < 2 || last_prompt == 0) return;
  message.billing.extra_requests = BillingFacts::count_of(requests - 1);
  message.last_prompt_tokens = last_prompt;
}

void read_usage(Object usage, Message& message) {
  std::tie(message.usage, message.hour_cache_writes) = read_tokens_and_hour_writes(usage);
  usage.reset().value();
  for_each_field(usage, [&](std::string_view key, Value value) {
    if (key == "speed" && text_of(value) == "fast") message.billing.modes.add(RateMode::Fast);
    if (key == "inference_geo" && text_of(value) == "us") message.billing.modes.add(RateMode::UsOnly);
    if (key == "iterations") read_iterations(value, message);
  });
}

void read_message(Object object, Line& line) {
  Message& message = line.message;
  bool is_from_user = line.type == "user";
  for_each_field(object, [&](std::string_view key, Value value) {
    if (key == "role") is_from_user = text_of(value) == "user";
    if (key == "id") message.id = text_of(value);
    if (key == "model") message.model = text_of(value);
    if (key == "stop_reason") message.stop_reason = text_of(value);
    if (key == "content") read_content(value, message, is_from_user);
    if (key == "usage" && is_a(json_type::object, value)) read_usage(value.get_object(), message);
  });
}

void read_attachment(Object attachment, Line& line) {
  line.subtype = text_or_empty(attachment, "type");
  const bool is_queued = line.subtype == "queued_command";
  line.is_queued_prompt = is_queued && text_or_empty(attachment, "commandMode") == "prompt";
  if (auto origin = fields::object_if_any(attachment, "origin")) line.origin = text_or_empty(*origin, "kind");
  if (auto content = fields::find(attachment, is_queued ? "prompt" : "content"))
    read_content(*content, line.message, line.is_queued_prompt);
}

/// Newer builds log an attachment's text as the model got it.
void read_rendered(Value rendered, Line& line) {
  if (line.is_queued_prompt || !is_a(json_type::array, rendered)) return;
  line.message = {};
  for (Object part : rendered.get_array()) {
    if (const std::optional<Value> content = fields::find(part, "content"))
      read_content(*content, line.message);
  }
}

void read_request_shape(Object shape, Line& line) {
  Message system;
  if (const std::optional<Value> blocks = fields::find(shape, "system")) read_content(*blocks, system);
  std::optional<Value> tools = fields::find(shape, "tools");
  const std::string_view json = tools ? tools->raw_json().value() : "[]";
  // A request without tools asks for a title, and is not part of the conversation.
  if (json.starts_with("[]")) return;
  line.preamble = {tokens_in(system.body.text) + kOverheadTokens, tokens_in(json) + kOverheadTokens,
                   digest_of(system.body.text), digest_of(json), read_schemas(json)};
}

void read_compaction(Object metadata, Line& line) {
  line.compaction = {text_or_empty(metadata, "trigger") == "auto", optional_count(metadata, "preTokens"),
                     optional_count(metadata, "postTokens"),
                     fields::find(metadata, "messagesSummarized").has_value()};
}

/// The result's text runs questions and answers together, so the answers are taken from here where they are
/// given.
void read_answers(Object& tool_result, Line& line) {
  if (std::optional<Object> answers = fields::object_if_any(tool_result, "answers"))
    for_each_field(*answers,
                   [&](std::string_view /*question*/, Value answer) { line.answers.add(text_of(answer)); });
  std::optional<Object> annotations = fields::object_if_any(tool_result, "annotations");
  if (!annotations) return;
  for_each_field(*annotations, [&](std::string_view /*question*/, Value value) {
    if (!is_a(json_type::object, value)) return;
    Object annotation = value.get_object();
    line.answers.add(text_or_empty(annotation, "notes"));
  });
}

void read_tally(Object by_model, Line& line) {
  for_each_field(by_model, [&](std::string_view model, Value value) {
    Object used = value.get_object();
    const auto count = [&](std::string_view key) { return optional_count(used, key).value_or(0); };
    const Tokens tokens{count("inputTokens"), count("cacheReadInputTokens"),
                        count("cacheCreationInputTokens"), count("outputTokens")};
    const std::string name = excerpt(model.substr(0, model.find('[')), 200);
    line.tally.by_model.emplace_back(name, tokens);
    constexpr double kMaxDollars = 1e9;
    if (const double dollars = fields::number_if_any(used, "costUSD").value_or(0);
        dollars > 0 && dollars < kMaxDollars)
      line.tally.costs.push_back({.model = name, .tokens = tokens, .dollars = dollars});
  });
}

/// Older builds give no count, but list each search's links as one object among the results.
std::int64_t read_search_count(Object& tool_result) {
  if (const std::optional<double> count = fields::number_if_any(tool_result, "searchCount"))
    return static_cast<std::int64_t>(std::clamp(*count, 0.0, static_cast<double>(kMaxCount)));
  std::optional<Value> results = fields::find(tool_result, "results");
  if (!results || !is_a(json_type::array, *results)) return 0;
  std::int64_t count = 0;
  for (Value result : results->get_array()) count += is_a(json_type::object, result) ? 1 : 0;
  return count;
}

void read_tool_result(Object tool_result, Line& line) {
  if (line.message.results.size() == 1 && may_hold_answer(line.message.results.front().text))
    read_answers(tool_result, line);
  line.web_searches = read_search_count(tool_result);
}

std::string read_error(Value error) {
  if (!is_a(json_type::object, error)) return std::string(text_of(error));
  Object details = error.get_object();
  const std::string message = text_or_empty(details, "message");
  const std::optional<double> status = fields::number_if_any(details, "status");
  return message.empty() && status ? fmt::format("HTTP {}", *status) : message;
}

void read_object_field(std::string_view key, Value value, Line& line) {
  if (!is_a(json_type::object, value)) return;
  // "api-request" lines repeat the conversation, and give their type before their message.
  if (key == "message" && !line.type.starts_with("api-request")) read_message(value.get_object(), line);
  if (key == "attachment") read_attachment(value.get_object(), line);
  if (key == "shape") read_request_shape(value.get_object(), line);
  if (key == "compactMetadata") read_compaction(value.get_object(), line);
  if (key == "modelUsage") read_tally(value.get_object(), line);
  if (key == "toolUseResult") read_tool_result(value.get_object(), line);
  if (key != "origin" && key != "forkedFrom") return;
  Object object = value.get_object();
  if (key == "origin") line.origin = text_or_empty(object, "kind");
  if (key == "forkedFrom") line.forked_from = text_or_empty(object, "sessionId");
}

}  // namespace

Line read_line(Object& row) {
  Line line;
  for_each_field(row, [&](std::string_view key, Value value) {
    read_object_field(key, value, line);
    if (key == "type") line.type = text_of(value);
    if (key == "subtype") line.subtype = text_of(value);
    if (key == "uuid") line.uuid = text_of(value);
    if (key == "parentUuid" && line.parent_uuid.empty()) line.parent_uuid = text_of(value);
    if (key == "logicalParentUuid" && line.parent_uuid.empty()) line.parent_uuid = text_of(value);
    if (key == "leafUuid") line.leaf_uuid = text_of(value);
    if (key == "version") line.version = text_of(value);
    if (key == "rewound") line.is_rewind = fields::is_true(value);
    if (key == "cwd") line.cwd = text_of(value);
    if (key == "sessionId") line.session_id = text_of(value);
    if (key == "requestedModel") line.requested_model = text_of(value);
    if (key == "timestamp") line.time = parse_timestamp(text_of(value));
    if (key == "customTitle" || key == "aiTitle" || key == "summary") line.title = text_of(value);
    if (key == "content" && line.type == "system") line.message.body.add(text_of(value));
    if (key == "rendered") read_rendered(value, line);
    if (key == "isSidechain") line.is_sidechain = fields::is_true(value);
    if (key == "hasUnknownModelCost") line.has_guessed_cost = fields::is_true(value);
    if (key == "requestRef" || (key == "id" && line.type == "api-request")) line.request_id = text_of(value);
    if (key == "toolUseId") line.started_call_id = text_of(value);
    if (key == "error") line.error = read_error(value);
    if (key == "retryInMs" && is_a(json_type::number, value))
      line.retry_delay_milliseconds = fields::count(value);
    if (key == "isMeta") line.is_meta = fields::is_true(value);
    if (key == "isCompactSummary") line.is_summary = fields::is_true(value);
    if (key == "isApiErrorMessage") line.is_api_error = fields::is_true(value);
  });
  if (line.type.empty()) throw simdjson::simdjson_error(simdjson::NO_SUCH_FIELD);
  if (line.has_guessed_cost) line.tally.costs.clear();
  return line;
}

std::optional<std::string> unknown_kind_of(const Line& line) {
  const bool has_subtype = line.type == "system" && !line.subtype.empty();
  if (has_subtype) {
    if (std::ranges::find(kSystemSubtypes, line.subtype) != kSystemSubtypes.end()) return std::nullopt;
    return "system/" + line.subtype;
  }
  return std::ranges::find(kLineTypes, line.type) == kLineTypes.end() ? std::optional(line.type)
                                                                      : std::nullopt;
}

}  // namespace wi::claude
