#include "session/context.h"

#include <algorithm>
#include <numeric>
#include <ranges>
#include <span>
#include <utility>

#include "base/overloaded.h"
#include "base/text/text.h"

namespace wi {
namespace {

// Plugins name sources as they like. A longer name is truncated, and further sources go unnamed.
constexpr std::size_t kMaxSources = 200;
constexpr std::size_t kSourceGraphemes = 80;

// The forecast averages the growth of recent turns, and needs a minimum of them.
constexpr std::size_t kMinForecastTurns = 3;
constexpr std::size_t kMaxForecastTurns = 8;

std::int64_t& part_for(ItemKind kind, MessageParts& parts) {
  switch (kind) {
    case ItemKind::Prompt: return parts.prompts;
    case ItemKind::Reply: return parts.replies;
    case ItemKind::ToolResult: return parts.tool_results;
    default: return parts.injected;
  }
}

/// Returns parts that add up to `total`. An agent's own total drifts from the sum of the messages when it
/// gives a wrong size for what a compaction removed, and the parts are then scaled to that total.
MessageParts scale_to(std::int64_t total, MessageParts parts) {
  const std::int64_t measured = parts.prompts + parts.injected + parts.replies + parts.tool_results;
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

}  // namespace

WindowItem ContextWindow::to_window_item(const ContextItem& item, const Place& place) {
  const std::string name = excerpt(item.source, kSourceGraphemes);
  auto source = static_cast<std::size_t>(std::ranges::find(sources, name) - sources.begin());
  if (source == kMaxSources) source = 0;
  if (source == sources.size()) sources.push_back(name);
  return {item.id, item.id, place, item.tokens, static_cast<std::uint16_t>(source), item.kind};
}

void ContextWindow::append(const ContextItem& item, const Place& place) {
  const std::size_t first = items.size();
  const WindowItem whole = items.emplace_back(to_window_item(item, place));
  if (item.parts.empty()) return;
  items[first].part = item.parts.front().kind;
  for (const ReplyPart& part : std::span(item.parts).subspan(1)) {
    WindowItem& added = items.emplace_back(whole);
    added.part = part.kind;
    added.tokens = part.tokens;
    items[first].tokens -= part.tokens;
  }
}

const WindowItem* ContextWindow::system_prompt() const {
  const auto latest = std::ranges::find_if(items | std::views::reverse, [](const WindowItem& item) {
    return item.kind == ItemKind::SystemPrompt && item.tokens > 0;
  });
  return latest == items.rend() ? nullptr : &*latest;
}

void ForecastFold::apply(const Event& event, std::optional<std::int64_t> projected) {
  std::visit(Overloaded{
                 [&](const event::TurnStarted&) {
                   // This measures the previous turn if it had no certain end.
                   measure_turn(projected);
                   size_at_turn_start = projected;
                 },
                 [&](const event::TurnEnded& ended) {
                   if (ended.is_certain) measure_turn(projected);
                 },
                 // Another model counts in other tokens, and a compaction or a pruning hides the growth.
                 [&](const event::ModelChanged& change) {
                   compacts_at = change.compacts_at;
                   size_at_turn_start.reset();
                 },
                 [&](const event::ContextReplaced& replaced) {
                   if (replaced.item.kind != ItemKind::SystemPrompt) size_at_turn_start.reset();
                 },
                 [&](const event::ContextCleared&) { size_at_turn_start.reset(); },
                 [](const auto&) {},
             },
             event.what);
}

void ForecastFold::measure_turn(std::optional<std::int64_t> projected) {
  const std::optional<std::int64_t> start = std::exchange(size_at_turn_start, std::nullopt);
  // A turn that added nothing failed before it reached the model.
  if (!start || !projected || *projected <= *start) return;
  recent_growth.push_back(*projected - *start);
  if (recent_growth.size() > kMaxForecastTurns) recent_growth.erase(recent_growth.begin());
}

std::optional<Forecast> ForecastFold::forecast(std::optional<std::int64_t> projected) const {
  if (!compacts_at || !projected || recent_growth.size() < kMinForecastTurns) return std::nullopt;
  const auto turns = static_cast<std::int64_t>(recent_growth.size());
  const std::int64_t per_turn = std::reduce(recent_growth.begin(), recent_growth.end()) / turns;
  return Forecast{std::max<std::int64_t>(0, *compacts_at - *projected) / per_turn, per_turn, turns,
                  *compacts_at};
}

std::optional<double> ContextFigures::percent() const {
  if (!projected_tokens || !window || *window <= 0) return std::nullopt;
  return 100.0 * static_cast<double>(*projected_tokens) / static_cast<double>(*window);
}

void ContextFold::apply(const Event& event, const Place& place) {
  // Undoing a turn does not bring back the model or the tools from before it.
  const bool outlasts_undoing = std::holds_alternative<event::ModelChanged>(event.what) ||
                                std::holds_alternative<event::PreambleChanged>(event.what);
  if (event.is_undone && !outlasts_undoing) return;
  std::visit(Overloaded{
                 [&](const event::ModelChanged& change) { window = change.context_window; },
                 [&](const event::PreambleChanged& change) {
                   preamble_system_tokens = change.system_tokens;
                   tools_tokens = change.tools_tokens;
                   content.tools = change.tools;
                 },
                 [&](const event::UsageSampled& sample) {
                   if (sample.is_inline_subagent) return;
                   pressure_tokens = size_before_growth = sample.context_tokens();
                   growth = 0;
                 },
                 [&](const event::ContextAppended& appended) {
                   content.append(appended.item, place);
                   item_tokens += appended.item.tokens;
                   if (appended.counts_toward_projection) growth += appended.item.tokens;
                 },
                 [&](const event::ContextCleared&) {
                   restore_items({});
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
  WindowItem item = content.to_window_item(replacement.item, place);
  const std::int64_t added = item.tokens;
  // If the agent gives no size for what it removed, it takes the replacement to change nothing.
  const std::int64_t declared = replacement.declared_tokens.value_or(added);
  std::int64_t measured = declared;

  const auto first = std::ranges::find(items, replacement.first_id, &WindowItem::id);
  auto last = std::ranges::find(first, items.end(), replacement.last_id, &WindowItem::id);
  while (last != items.end() && last + 1 != items.end() && last[1].id == last->id) ++last;
  if (last == items.end()) {  // An end of the range was on a damaged line.
    items.push_back(item);
  } else {
    measured = 0;
    for (auto removed = first; removed <= last; ++removed) measured += removed->tokens;
    // A pruned result still belongs to the same tool call.
    if (first == last && item.kind == ItemKind::ToolResult) {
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

MessageParts ContextFold::measured_parts() const {
  MessageParts parts = omitted_parts;
  for (const WindowItem& item : content.items) part_for(item.kind, parts) += item.tokens;
  return parts;
}

std::int64_t ContextFold::system_item_tokens() const {
  const WindowItem* const system_prompt = content.system_prompt();
  return system_prompt != nullptr ? system_prompt->tokens : omitted_system_tokens;
}

void ContextFold::omit_items() {
  omitted_parts = measured_parts();
  omitted_system_tokens = system_item_tokens();
  content.omitted_count += std::ssize(std::exchange(content.items, {}));
}

bool ContextFold::needs_omitted_items(const Event& event) const {
  return content.omitted_count > 0 && std::holds_alternative<event::ContextReplaced>(event.what);
}

void ContextFold::restore_items(std::vector<WindowItem> omitted) {
  omitted.insert(omitted.end(), content.items.begin(), content.items.end());
  content.items = std::move(omitted);
  content.omitted_count = omitted_system_tokens = 0;
  omitted_parts = {};
}

ContextFigures ContextFold::figures() const {
  const std::int64_t system_tokens = system_item_tokens();
  const std::int64_t message_tokens = std::max<std::int64_t>(0, item_tokens - system_tokens);
  MessageParts parts = measured_parts();
  parts.injected -= system_tokens;
  return {.pressure_tokens = pressure_tokens,
          .projected_tokens = projected_tokens(),
          .window = window,
          .system_tokens =
              preamble_system_tokens ? std::optional(*preamble_system_tokens + system_tokens) : std::nullopt,
          .tools_tokens = tools_tokens,
          .message_tokens = message_tokens,
          .message_parts = scale_to(message_tokens, parts),
          .forecast = forecast.forecast(projected_tokens())};
}

}  // namespace wi
