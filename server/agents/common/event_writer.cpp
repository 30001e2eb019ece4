#include "agents/common/event_writer.h"

#include <algorithm>
#include <utility>

#include "agents/common/tool_arguments.h"

namespace wi {

void EventWriter::prompt(std::string id, MessageText body) {
  ContextItem context_item = item(ItemKind::Prompt, body.text, body.attachments);
  emit(event::Prompt{std::move(id), std::move(body.text), body.attachments});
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
  const bool is_empty = reply.text.empty() && reply.reasoning.empty();
  ContextItem context_item = item(ItemKind::Reply, reply.text);
  context_item.tokens += tokens_in(reply.reasoning);
  emit(std::move(reply));
  if (!is_empty) append(std::move(context_item));
}

void EventWriter::call(event::ToolCalled called) {
  ContextItem context_item = item(ItemKind::Reply, called.arguments);
  context_item.calls_tool = true;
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

void ReplyUsageCounter::take(event::UsageSampled sample, EventWriter& out) {
  const ModelCallKey key = sample.key;
  const std::int64_t output = sample.tokens.output;
  if (const auto known = std::ranges::lower_bound(seen, key); known == seen.end() || *known != key) {
    seen.insert(known, key);
    if (latest.size() > event::kRaisableCalls) latest.erase(latest.begin());
    latest.push_back({key, output});
  } else {
    const auto reply = std::ranges::find(latest, key, &Output::key);
    if (reply == latest.end() || output <= reply->tokens) return;
    const std::int64_t more = output - std::exchange(reply->tokens, output);
    if (key != latest.back().key) return out.emit(event::OutputRaised{key, more});
  }
  sample.call = {.step = std::ssize(seen)};
  sample.may_be_raised = true;
  out.emit(std::move(sample));
}

}  // namespace wi
