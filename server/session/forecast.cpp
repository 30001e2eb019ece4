#include "session/forecast.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/overloaded.h"

namespace wi {
namespace {

constexpr std::size_t kFewestTurns = 3;
constexpr std::size_t kMostTurns = 8;

}  // namespace

void ForecastFold::apply(const Event& event, std::optional<std::int64_t> projected) {
  std::visit(Overloaded{
                 [&](const event::TurnStarted&) {
                   measure_turn(projected);  // if it had no certain end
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
  if (recent_growth.size() > kMostTurns) recent_growth.erase(recent_growth.begin());
}

std::optional<Forecast> ForecastFold::forecast(std::optional<std::int64_t> projected) const {
  if (!compacts_at || !projected || recent_growth.size() < kFewestTurns) return std::nullopt;
  const auto turns = static_cast<std::int64_t>(recent_growth.size());
  const std::int64_t per_turn = std::reduce(recent_growth.begin(), recent_growth.end()) / turns;
  return Forecast{std::max<std::int64_t>(0, *compacts_at - *projected) / per_turn, per_turn, turns,
                  *compacts_at};
}

}  // namespace wi
