#include "agents/workbuddy/line.h"

#include <algorithm>

#include "base/calendar.h"

namespace wi::workbuddy {
namespace {

using fields::is_a;
using fields::Object;
using fields::text_of;
using fields::text_or_empty;
using fields::Value;
using simdjson::ondemand::json_type;

/// Reads a string, a block or a list of either. The limit on a line's nesting bounds the recursion.
void read_content(Value content, Line& line) {
  if (is_a(json_type::array, content)) {
    for (Value block : content.get_array()) read_content(block, line);
  } else if (is_a(json_type::object, content)) {
    Object block = content.get_object();
    if (text_or_empty(block, "type").find("image") != std::string::npos) ++line.attachments;
    line.texts.push_back(text_or_empty(block, "text"));
  } else {
    line.texts.emplace_back(text_of(content));
  }
}

/// Reads one object, or sums a list of them.
std::int64_t cached_tokens_in(Value details) {
  std::int64_t tokens = 0;
  if (is_a(json_type::array, details)) {
    for (Value each : details.get_array()) tokens = add_counts(tokens, cached_tokens_in(each));
  } else if (is_a(json_type::object, details)) {
    Object object = details.get_object();
    tokens = fields::optional_count(object, "cached_tokens").value_or(0);
  }
  return tokens;
}

/// Each provider has its own names, and one object can give a figure under several.
std::optional<Tokens> read_usage(Object& holder, std::string_view name) {
  std::optional<Object> usage = fields::object_if_any(holder, name);
  if (!usage) return std::nullopt;

  Tokens tokens;
  std::int64_t input = 0;
  std::int64_t total = 0;
  fields::for_each_field(*usage, [&](std::string_view key, Value value) {
    const auto take = [&](std::int64_t& figure, std::initializer_list<std::string_view> keys) {
      if (std::ranges::find(keys, key) != keys.end() && is_a(json_type::number, value))
        figure = std::max(figure, fields::count(value));
    };
    take(input, {"inputTokens", "input_tokens", "prompt_tokens"});
    take(total, {"totalTokens", "total_tokens"});
    take(tokens.output, {"outputTokens", "output_tokens", "completion_tokens"});
    take(tokens.cache_read, {"prompt_cache_hit_tokens", "cache_read_input_tokens", "cacheReadInputTokens"});
    take(tokens.cache_write, {"cache_creation_input_tokens", "cacheCreationInputTokens"});
    if (key == "inputTokensDetails" || key == "prompt_tokens_details")
      tokens.cache_read = std::max(tokens.cache_read, cached_tokens_in(value));
  });

  const std::int64_t cached = tokens.cache_read + tokens.cache_write;
  const bool is_cache_separate = total >= input + cached + tokens.output;
  tokens.uncached_input = is_cache_separate ? input : std::max<std::int64_t>(0, input - cached);
  return tokens.total() > 0 ? std::optional(tokens) : std::nullopt;
}

bool is_failure(std::string_view status) {
  return status == "incomplete" || status == "failed" || status == "error";
}

void read_flags(Object& provider, Line& line) {
  bool is_resent = false;
  fields::for_each_field(provider, [&](std::string_view key, Value value) {
    if (key == "skipRun" || key == "isMeta") line.is_internal |= fields::is_true(value);
    if (key == "teammateMessage")
      line.is_internal |= is_a(json_type::object, value) || fields::is_true(value);
    if (key == "isCompacted" || key == "isSummary") line.is_summary |= fields::is_true(value);
    if (key == "isCompactInternal") line.is_summarising |= fields::is_true(value);
    if (key == "agent") line.is_summarising |= text_of(value) == "compact";
    if (key == "isPtlRecovery" || key == "isMediaBodyRecovery") is_resent |= fields::is_true(value);
    if (key == "toolResult" && is_a(json_type::object, value)) {
      Object result = value.get_object();
      line.has_failed |= !text_or_empty(result, "error").empty();
    }
  });
  line.is_internal |= line.is_summary || line.is_summarising;
  // A message that the app sends again after an error has a summary's flags, but replaces nothing.
  line.is_summary &= !is_resent;
  provider.reset().value();
}

void read_provider_data(Object provider, Line& line) {
  read_flags(provider, line);
  line.reply_id = text_or_empty(provider, "messageId");
  line.model = text_or_empty(provider, "model");
  if (line.model.empty()) line.model = text_or_empty(provider, "requestModelId");
  if (!line.usage) line.usage = read_usage(provider, "usage");
  if (!line.usage) line.usage = read_usage(provider, "rawUsage");
}

}  // namespace

Line read_line(Object& row) {
  Line line;
  fields::for_each_field(row, [&](std::string_view key, Value value) {
    if (key == "type") line.type = text_of(value);
    if (key == "id") line.id = text_of(value);
    if ((key == "parentId" || key == "logicalParentId") && line.parent_id.empty())
      line.parent_id = text_of(value);
    if (key == "role") line.role = text_of(value);
    if (key == "cwd") line.cwd = text_of(value);
    if (key == "timestamp") line.time = time_in(value);
    if (key == "content" || key == "rawContent" || key == "output") read_content(value, line);
    if (key == "status") line.has_failed |= is_failure(text_of(value));
    if (key == "callId") line.call_id = text_of(value);
    if (key == "name") line.tool = text_of(value);
    if (key == "arguments")
      line.arguments = is_a(json_type::string, value) ? text_of(value) : value.raw_json().value();
    if (key == "aiTitle" || key == "customTitle") line.title = text_of(value);
    if (key == "providerData" && is_a(json_type::object, value)) read_provider_data(value.get_object(), line);
    if (key == "message" && is_a(json_type::object, value)) {
      Object message = value.get_object();
      if (const std::optional<Tokens> usage = read_usage(message, "usage")) line.usage = usage;
    }
  });
  return line;
}

std::optional<Time> time_in(Value value) {
  return is_a(json_type::number, value) ? fields::count(value) : parse_timestamp(text_of(value));
}

}  // namespace wi::workbuddy
