#include "session/context.h"

#include <algorithm>

#include "base/overloaded.h"

namespace wi {

std::optional<double> ContextFigures::percent() const {
  if (!projected_tokens || !window || *window <= 0) return std::nullopt;
  return 100.0 * static_cast<double>(*projected_tokens) / static_cast<double>(*window);
}

void ContextFold::apply(const Event& event) {
  std::visit(Overloaded{
                 [&](const event::ModelChanged& change) { window = change.context_window; },
                 [&](const event::PreambleChanged& change) { preamble = change; },
                 [&](const event::UsageSampled& sample) {
                   pressure_tokens = sample.tokens.prompt();
                   growth = 0;
                 },
                 [&](const event::ContextAppended& appended) {
                   items.push_back(appended.item);
                   item_tokens += appended.item.tokens;
                   growth += appended.item.tokens;
                 },
                 [&](const event::ContextReplaced& replacement) { replace(replacement); },
                 [](const auto&) {},
             },
             event.what);
}

void ContextFold::replace(const event::ContextReplaced& replacement) {
  const std::int64_t added = replacement.item.tokens;
  // With no figure for what went, the agent takes a replacement to change nothing.
  const std::int64_t declared = replacement.declared_tokens.value_or(added);
  std::int64_t measured = declared;

  const auto first = std::ranges::find(items, replacement.first_id, &ContextItem::id);
  const auto last = std::ranges::find(first, items.end(), replacement.last_id, &ContextItem::id);
  if (last == items.end()) {  // the ends were on damaged lines
    items.push_back(replacement.item);
  } else {
    measured = 0;
    for (auto removed = first; removed <= last; ++removed) measured += removed->tokens;
    *first = replacement.item;
    items.erase(first + 1, last + 1);
  }

  const bool is_measured = replacement.basis == event::ContextReplaced::Basis::Measured;
  item_tokens = add_counts(item_tokens, added - (is_measured ? measured : declared));
  growth = add_counts(growth, added - declared);
}

ContextFigures ContextFold::figures() const {
  std::int64_t system_item_tokens = 0;
  for (const ContextItem& item : items) {
    if (item.is_system_prompt && item.tokens > 0) system_item_tokens = item.tokens;
  }

  ContextFigures figures{.pressure_tokens = pressure_tokens,
                         .window = window,
                         .system_tokens = preamble.system_tokens + system_item_tokens,
                         .tools_tokens = preamble.tools_tokens,
                         .message_tokens = std::max<std::int64_t>(0, item_tokens - system_item_tokens)};
  if (pressure_tokens) figures.projected_tokens = std::max<std::int64_t>(0, *pressure_tokens + growth);
  return figures;
}

}  // namespace wi
