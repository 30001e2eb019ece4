#include "agents/common/event_writer.h"

#include <algorithm>
#include <utility>

#include "agents/common/todo_tools.h"

namespace wi {

void EventWriter::prompt(std::string id, MessageText said) {
  ContextItem sized = item(ItemKind::Prompt, said.text, said.attachments);
  emit(event::Prompt{std::move(id), std::move(said.text), said.attachments});
  append(std::move(sized));
}

void EventWriter::inject(const std::string& source, MessageText said) {
  if (said.text.empty() && said.attachments == 0) return;
  ContextItem sized = item(ItemKind::Injected, said.text, said.attachments);
  sized.source = source;
  emit(event::Injected{source, std::move(said.text)});
  append(std::move(sized));
}

void EventWriter::reply(event::Reply reply) {
  const bool is_empty = reply.text.empty() && reply.reasoning.empty();
  ContextItem sized = item(ItemKind::Reply, reply.text);
  sized.tokens += tokens_in(reply.reasoning);
  emit(std::move(reply));
  if (!is_empty) append(std::move(sized));
}

void EventWriter::call(event::ToolCalled called) {
  ContextItem sized = item(ItemKind::Reply, called.arguments);
  sized.calls_tool = true;
  if (std::optional<event::TodosChanged> change = todo_change_in(called)) emit(std::move(*change));
  emit(std::move(called));
  append(std::move(sized));
}

void EventWriter::result(event::ToolReturned returned) {
  ContextItem sized = item(ItemKind::ToolResult, returned.text, returned.attachments);
  sized.digest = digest_of(returned.text);
  returned.item = sized;
  returned.todo_id = todo_id_in(returned.text);
  emit(std::move(returned));
  append(std::move(sized));
}

ContextItem EventWriter::item(ItemKind kind, std::string_view text, std::int64_t attachments) {
  constexpr std::int64_t kMostImages = 1000;
  const auto images = static_cast<std::int32_t>(std::min(attachments, kMostImages));
  return {item_count_++, tokens_in(text) + (images * kImageTokens) + kOverhead, kind};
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
