#include "session/token_usage.h"

namespace wi {

void UsageMeter::apply(const Event& event) {
  if (const auto* sample = std::get_if<event::UsageSampled>(&event.what)) {
    if (latest_call != sample->call) finished = total();
    latest = sample->tokens;
    latest_call = sample->call;
  } else if (const auto* raised = std::get_if<event::UsageRaised>(&event.what)) {
    finished = finished + raised->by;
  } else if (const auto* advisor = std::get_if<event::AdvisorConsulted>(&event.what)) {
    finished = finished + advisor->tokens;
  } else if (const auto* retry = std::get_if<event::CallRetried>(&event.what)) {
    if (latest_call == retry->call) latest_call.reset();
  }
}

void UsageFold::apply(const Event& event) {
  if (std::holds_alternative<event::InheritanceEnded>(event.what)) own = {};
  whole_log.apply(event);
  own.apply(event);
}

void TallyFold::apply(const Event& event) {
  constexpr std::size_t kMaxTallies = 500;
  const auto* tallied = std::get_if<event::Tallied>(&event.what);
  if (tallied == nullptr || !event.time) return;
  std::erase_if(kept, [&](const Tally& tally) { return tally.time == event.time; });
  for (const auto& [model, tokens] : tallied->by_model) {
    kept.push_back({*event.time, model, tokens, tallied->includes_ancestors});
    if (kept.size() > kMaxTallies) kept.erase(kept.begin());
  }
  if (tallied->costs.empty() || tallied->costs.size() > kMaxTallies) return;
  costs = tallied->costs;
  for (LoggedCost& cost : costs) cost.time = *event.time;
}

}  // namespace wi
