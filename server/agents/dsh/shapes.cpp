#include "agents/dsh/shapes.h"

#include <utility>

namespace wi::dsh {

using fields::count;
using fields::field;
using fields::label;
using fields::Object;
using fields::optional_count;
using fields::text;

CallId read_call(Object& data) {
  return {count(field(data, "turn")), count(field(data, "step"))};
}

Tokens read_usage(Object usage) {
  Tokens tokens;
  tokens.uncached_input = optional_count(usage, "inputTokens").value_or(0);
  tokens.output = optional_count(usage, "outputTokens").value_or(0);
  tokens.cache_read = optional_count(usage, "cacheReadTokens").value_or(0);
  tokens.cache_write = optional_count(usage, "cacheWriteTokens").value_or(0);
  return tokens;
}

std::optional<Tokens> usage_in_chunk(Object chunk) {
  if (text(field(chunk, "type")) != "usage") return std::nullopt;
  return read_usage(field(chunk, "usage"));
}

std::optional<Tokens> last_usage_in_stream(Object& data) {
  std::optional<Tokens> last;
  if (std::optional<fields::Value> stream = fields::find(data, "stream")) {
    for (Object part : stream->get_array()) {
      if (text(field(part, "type")) != "chunk") continue;
      if (const std::optional<Tokens> usage = usage_in_chunk(field(part, "chunk"))) last = usage;
    }
  }
  return last;
}

Outcome outcome_of(std::string_view kind) {
  if (kind == "error") return Outcome::Failed;
  if (kind == "aborted" || kind == "interrupted" || kind == "forked") return Outcome::Interrupted;
  if (kind == "max-tokens") return Outcome::OutputLimit;
  return kind == "blocked" ? Outcome::Blocked : Outcome::Completed;
}

std::string from_source(Object& message, std::string_view key) {
  std::optional<Object> source = fields::object_if_any(message, "source");
  return source ? label(*source, key) : "";
}

std::string author_of(Object& message) {
  // Up to v3 most injected text is of the kind "plugin", and the plugin is named beside it.
  const std::string kind = from_source(message, "kind");
  const std::string plugin = kind == "plugin" ? from_source(message, "plugin") : "";
  if (plugin == "compact" || kind == "compact-checkpoint") return std::string(kSummarySource);
  return plugin.empty() || plugin == "user" ? kind : plugin;
}

Content optional_blocks(Object& data, std::string_view key) {
  std::optional<fields::Value> blocks = fields::find(data, key);
  return blocks && blocks->type() == simdjson::ondemand::json_type::array ? read_blocks(*blocks) : Content{};
}

}  // namespace wi::dsh
