#include "agents/transcriber.h"

#include <algorithm>

#include "agents/todo_tools.h"

namespace wi {

void Transcriber::prompt(std::string id, Said said) {
  ContextItem sized = item(ItemKind::Prompt, said.text, said.attachments);
  emit(event::Prompt{std::move(id), std::move(said.text), said.attachments});
  append(std::move(sized));
}

void Transcriber::inject(const std::string& source, Said said) {
  if (said.text.empty() && said.attachments == 0) return;
  ContextItem sized = item(ItemKind::Injected, said.text, said.attachments);
  sized.source = source;
  emit(event::Injected{source, std::move(said.text)});
  append(std::move(sized));
}

void Transcriber::reply(event::Reply reply) {
  const bool is_empty = reply.text.empty() && reply.reasoning.empty();
  ContextItem sized = item(ItemKind::Reply, reply.text);
  sized.tokens += tokens_in(reply.reasoning);
  emit(std::move(reply));
  if (!is_empty) append(std::move(sized));
}

void Transcriber::call(event::ToolCalled called) {
  ContextItem sized = item(ItemKind::Reply, called.arguments);
  sized.calls_tool = true;
  if (std::optional<event::TodosChanged> change = todo_change_in(called)) emit(std::move(*change));
  emit(std::move(called));
  append(std::move(sized));
}

void Transcriber::result(event::ToolReturned returned) {
  ContextItem sized = item(ItemKind::ToolResult, returned.text, returned.attachments);
  sized.digest = digest_of(returned.text);
  returned.item = sized;
  returned.todo_id = todo_id_in(returned.text);
  emit(std::move(returned));
  append(std::move(sized));
}

ContextItem Transcriber::item(ItemKind kind, std::string_view text, std::int64_t attachments) {
  constexpr std::int64_t kMostImages = 1000;
  const auto images = static_cast<std::int32_t>(std::min(attachments, kMostImages));
  return {item_count_++, tokens_in(text) + (images * kImageTokens) + kOverhead, kind};
}

}  // namespace wi
