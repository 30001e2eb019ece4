#include "features/findings/finding.h"

#include <algorithm>
#include <array>
#include <tuple>

namespace wi::findings {
namespace {

bool is_later_step(const Place& one, const Place& other) {
  return std::tie(one.turn, one.step) > std::tie(other.turn, other.step);
}

}  // namespace

std::string_view kind_name(FindingKind kind) {
  constexpr auto kNames =
      std::to_array<std::string_view>({"loop", "failing-command", "cache-break", "reread", "large-result",
                                       "unused-tools", "slow-call", "retry-storm"});
  return kNames.at(static_cast<std::size_t>(kind));
}

void Waste::add(const Waste& more) {
  tokens = add_counts(tokens, more.tokens);
  dollars += more.dollars;
  has_price |= more.has_price;
}

Evidence::Evidence(const Session& of, Pricer& with_pricer, Period within)
    : session(of), pricer(with_pricer), period(within) {
  std::optional<Place> last_copied;
  for (const ModelCall& call : session.records.calls) {
    if (call.index < session.summary.inherited_call_count) last_copied = call.place;
    if (call.index < session.summary.inherited_call_count || !call.is_in_conversation()) continue;
    const bool has_crossed_rewind = !model_calls.empty() &&
                                    is_undone_entry(model_calls.back()->place.entry) &&
                                    !is_undone_entry(call.place.entry);
    if (call.changes.compaction || call.changes.pruning || has_crossed_rewind)
      context_starts_.push_back(model_calls.size());
    model_calls.push_back(&call);

    Sums sums = sums_.back();
    sums.tokens = add_counts(sums.tokens, call.tokens.total());
    sums.prompt_tokens = add_counts(sums.prompt_tokens, call.tokens.prompt());
    const BilledUsage usage = BilledUsage::of(call);
    if (const std::optional<Quote> quote = pricer.quote(usage)) {
      ++sums.priced_calls;
      sums.dollars += quote->cost_of(usage).total();
      // What is carried along is in the old part of the prompt, which comes from the cache if any does.
      sums.dollars_per_carried_token +=
          (call.tokens.cache_read > 0 ? quote->rates.cache_read : quote->rates.input) / 1e6;
    }
    sums_.push_back(sums);
  }
  for (const ToolUse& use : session.records.tool_uses) {
    if (use.is_call && !use.is_nested && (!last_copied || is_later_step(use.place, *last_copied)))
      tool_calls.push_back(&use);
  }
}

std::size_t Evidence::first_call_after(const ToolUse& use) const {
  const auto later = std::ranges::upper_bound(
      model_calls, std::tie(use.place.turn, use.place.step), {},
      [](const ModelCall* call) { return std::tie(call->place.turn, call->place.step); });
  return static_cast<std::size_t>(later - model_calls.begin());
}

std::size_t Evidence::end_of_context(std::size_t first) const {
  const auto next = std::ranges::lower_bound(context_starts_, first);
  return next == context_starts_.end() ? model_calls.size() : *next;
}

Waste Evidence::cost_of_calls(std::size_t first, std::size_t end) const {
  const Sums& before = sums_[std::min(first, end)];
  const Sums& after = sums_[end];
  return {after.tokens - before.tokens, after.dollars - before.dollars,
          after.priced_calls > before.priced_calls};
}

Waste Evidence::cost_of_carrying(std::int64_t tokens, std::size_t first, std::size_t end) const {
  const Sums& before = sums_[std::min(first, end)];
  const Sums& after = sums_[end];
  return {tokens * static_cast<std::int64_t>(end - std::min(first, end)),
          static_cast<double>(tokens) * (after.dollars_per_carried_token - before.dollars_per_carried_token),
          after.priced_calls > before.priced_calls};
}

}  // namespace wi::findings
