#include "agents/common/event_writer.h"

#include <algorithm>
#include <ranges>
#include <utility>

#include "agents/common/tool_arguments.h"

namespace wi {

void EventWriter::prompt(std::string id, MessageText body, std::optional<LogPosition> earlier_position) {
  ContextItem context_item = item(ItemKind::Prompt, body.text, body.attachments);
  emit(event::Prompt{std::move(id), std::move(body.text), body.attachments, earlier_position});
  append(std::move(context_item));
}

void EventWriter::inject(const std::string& source, MessageText body) {
  if (body.text.empty() && body.attachments == 0) return;
  ContextItem context_item = item(ItemKind::Injected, body.text, body.attachments);
  context_item.source = source;
  emit(event::Injected{source, std::move(body.text)});
  append(std::move(context_item));
}

void EventWriter::reply(event::Reply reply) {
  ContextItem context_item = item(ItemKind::Reply, reply.text);
  context_item.tokens += tokens_in(reply.reasoning);
  if (!reply.reasoning.empty())
    context_item.parts.push_back({ReplyPartKind::Reasoning, tokens_in(reply.reasoning)});
  if (!reply.text.empty()) context_item.parts.push_back({ReplyPartKind::Text, tokens_in(reply.text)});
  emit(std::move(reply));
  if (!context_item.parts.empty()) append(std::move(context_item));
}

void EventWriter::call(event::ToolCalled called) {
  ContextItem context_item = item(ItemKind::Reply, called.arguments);
  context_item.parts = {{ReplyPartKind::ToolCall, context_item.tokens}};
  if (std::optional<event::TodosChanged> change = todo_change_in(called)) emit(std::move(*change));
  emit(std::move(called));
  append(std::move(context_item));
}

void EventWriter::result(event::ToolReturned returned) {
  ContextItem context_item = item(ItemKind::ToolResult, returned.text, returned.attachments);
  context_item.digest = digest_of(returned.text);
  returned.item = context_item;
  returned.todo_id = todo_id_in(returned.text);
  emit(std::move(returned));
  append(std::move(context_item));
}

ContextItem EventWriter::item(ItemKind kind, std::string_view text, std::int64_t attachments) {
  constexpr std::int64_t kMaxImages = 1000;
  const auto images = static_cast<std::int32_t>(std::min(attachments, kMaxImages));
  return {item_count_++, tokens_in(text) + (images * kImageTokens) + kOverheadTokens, kind};
}

bool ReplyUsageCounter::is_id_reused(ModelCallKey key, const Tokens& tokens, std::optional<Time> time,
                                     Digest stop_reason) const {
  const auto reply = std::ranges::find(latest | std::views::reverse, key, &Reply::key);
  // A line that is no later than the reply is a copy of one of its lines.
  if (reply == latest.rend() || reply->inputs_before == input_count || time <= reply->time) return false;
  const auto differ = [](auto one, auto other) { return one != 0 && other != 0 && one != other; };
  return reply->turn != turn_count || differ(tokens.prompt(), reply->tokens.prompt()) ||
         differ(stop_reason, reply->stop_reason);
}

void ReplyUsageCounter::take(event::UsageSampled sample, EventWriter& out, Digest stop_reason) {
  if (sample.tokens.total() == 0) return;
  const ModelCallKey key = sample.key;
  const auto known = std::ranges::lower_bound(seen, key);
  const bool is_new_key = known == seen.end() || *known != key;
  if (is_new_key) seen.insert(known, key);
  if (is_new_key || is_id_reused(key, sample.tokens, out.time(), stop_reason)) {
    if (latest.size() > event::kRaisableCalls) latest.erase(latest.begin());
    latest.push_back({key, sample.tokens, out.time().value_or(0), stop_reason, turn_count, input_count});
    ++call_count;
  } else {
    const auto reply = std::ranges::find(latest | std::views::reverse, key, &Reply::key);
    if (reply == latest.rend() || !is_later_count(sample.tokens, reply->tokens)) return;
    // Some relays give the input on the first line only, and the output on the last.
    if (sample.tokens.prompt() == 0)
      sample.tokens = reply->tokens + Tokens{.output = sample.tokens.output - reply->tokens.output};
    sample.tokens.output = std::max(sample.tokens.output, reply->tokens.output);
    const Tokens more = sample.tokens - std::exchange(reply->tokens, sample.tokens);
    if (reply != latest.rbegin()) return out.emit(event::UsageRaised{key, more});
  }
  sample.call = {.step = call_count};
  sample.may_be_raised = true;
  out.emit(std::move(sample));
}

}  // namespace wi
