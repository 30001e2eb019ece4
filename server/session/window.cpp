#include "session/window.h"

#include <algorithm>
#include <ranges>

#include "base/text.h"

namespace wi {
namespace {

// Plugins name sources as they like. Past these bounds a name is cut, or left out.
constexpr std::size_t kSourcesKept = 200;
constexpr std::size_t kSourceGraphemes = 80;

std::int64_t& part_for(ItemKind kind, MessageParts& parts) {
  switch (kind) {
    case ItemKind::Prompt: return parts.prompts;
    case ItemKind::Reply: return parts.replies;
    case ItemKind::ToolResult: return parts.tool_results;
    default: return parts.injected;
  }
}

}  // namespace

WindowItem Window::admit(const ContextItem& item, const Place& place) {
  const std::string name = excerpt(item.source, kSourceGraphemes);
  auto source = static_cast<std::size_t>(std::ranges::find(sources, name) - sources.begin());
  if (source == kSourcesKept) source = 0;
  if (source == sources.size()) sources.push_back(name);
  return {item.id,   item.id,        place, item.tokens, static_cast<std::uint16_t>(source),
          item.kind, item.calls_tool};
}

const WindowItem* Window::system_prompt() const {
  const auto latest = std::ranges::find_if(items | std::views::reverse, [](const WindowItem& item) {
    return item.kind == ItemKind::SystemPrompt && item.tokens > 0;
  });
  return latest == items.rend() ? nullptr : &*latest;
}

MessageParts split_messages(const Window& window, std::int64_t total) {
  const WindowItem* const system_prompt = window.system_prompt();
  MessageParts parts;
  std::int64_t measured = 0;
  for (const WindowItem& item : window.items) {
    if (&item == system_prompt) continue;
    part_for(item.kind, parts) += item.tokens;
    measured += item.tokens;
  }
  if (measured == total) return parts;

  const double scale = measured == 0 ? 0 : static_cast<double>(total) / static_cast<double>(measured);
  std::int64_t left = total;
  for (std::int64_t* part : {&parts.prompts, &parts.replies, &parts.tool_results}) {
    *part = std::min(left, static_cast<std::int64_t>(static_cast<double>(*part) * scale));
    left -= *part;
  }
  parts.injected = left;
  return parts;
}

}  // namespace wi
