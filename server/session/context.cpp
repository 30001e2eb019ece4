#include "session/context.h"

#include <algorithm>

#include "base/overloaded.h"

namespace wi {

std::optional<double> ContextFigures::percent() const {
  if (!projected_tokens || !window || *window <= 0) return std::nullopt;
  return 100.0 * static_cast<double>(*projected_tokens) / static_cast<double>(*window);
}

void ContextFold::apply(const Event& event, const Place& place) {
  std::visit(Overloaded{
                 [&](const event::ModelChanged& change) { window = change.context_window; },
                 [&](const event::PreambleChanged& change) {
                   preamble_system_tokens = change.system_tokens;
                   tools_tokens = change.tools_tokens;
                   content.tools = change.tools;
                 },
                 [&](const event::UsageSampled& sample) {
                   if (sample.is_aside) return;
                   pressure_tokens = size_before_growth = sample.tokens.prompt();
                   growth = 0;
                 },
                 [&](const event::ContextAppended& appended) {
                   content.items.push_back(content.admit(appended.item, place));
                   item_tokens += appended.item.tokens;
                   if (appended.is_growth) growth += appended.item.tokens;
                 },
                 [&](const event::ContextCleared&) {
                   content.items.clear();
                   item_tokens = growth = 0;
                   size_before_growth.reset();
                 },
                 [&](const event::ContextEstimated& estimate) {
                   size_before_growth = estimate.tokens;
                   growth = 0;
                 },
                 [&](const event::ContextReplaced& replacement) { replace(replacement, place); },
                 [](const auto&) {},
             },
             event.what);
  forecast.apply(event, projected_tokens());
}

void ContextFold::replace(const event::ContextReplaced& replacement, const Place& place) {
  std::vector<WindowItem>& items = content.items;
  WindowItem item = content.admit(replacement.item, place);
  const std::int64_t added = item.tokens;
  // With no figure for what went, the agent takes a replacement to change nothing.
  const std::int64_t declared = replacement.declared_tokens.value_or(added);
  std::int64_t measured = declared;

  const auto first = std::ranges::find(items, replacement.first_id, &WindowItem::id);
  const auto last = std::ranges::find(first, items.end(), replacement.last_id, &WindowItem::id);
  if (last == items.end()) {  // the ends were on damaged lines
    items.push_back(item);
  } else {
    measured = 0;
    for (auto removed = first; removed <= last; ++removed) measured += removed->tokens;
    if (first == last && item.kind == ItemKind::ToolResult) {  // pruned, and still the same call's result
      item.original_id = first->original_id;
      item.place = first->place;
    }
    *first = item;
    items.erase(first + 1, last + 1);
  }

  const bool is_measured = replacement.basis == event::ContextReplaced::Basis::Measured;
  item_tokens = add_counts(item_tokens, added - (is_measured ? measured : declared));
  growth = add_counts(growth, added - declared);
}

std::optional<std::int64_t> ContextFold::projected_tokens() const {
  if (!size_before_growth) return std::nullopt;
  return std::max<std::int64_t>(0, *size_before_growth + growth);
}

ContextFigures ContextFold::figures() const {
  const WindowItem* const system_prompt = content.system_prompt();
  const std::int64_t system_item_tokens = system_prompt != nullptr ? system_prompt->tokens : 0;
  const std::int64_t message_tokens = std::max<std::int64_t>(0, item_tokens - system_item_tokens);
  return {.pressure_tokens = pressure_tokens,
          .projected_tokens = projected_tokens(),
          .window = window,
          .system_tokens = preamble_system_tokens
                               ? std::optional(*preamble_system_tokens + system_item_tokens)
                               : std::nullopt,
          .tools_tokens = tools_tokens,
          .message_tokens = message_tokens,
          .message_parts = split_messages(content, message_tokens),
          .forecast = forecast.forecast(projected_tokens())};
}

}  // namespace wi
