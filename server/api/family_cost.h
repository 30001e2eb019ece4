#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "config/settings.h"
#include "history/history.h"
#include "session/cache_breaks.h"

namespace wi::api {

/// `settings` must outlive it.
Pricer pricer_for(const Settings& settings);

struct SubagentCost {
  const Session* session = nullptr;
  std::size_t depth = 1;
  Bill own;
  Bill total;  ///< With its own subagents.
};

/// What a session and its subagents cost. It points into their records.
struct FamilyCost {
  CostReport session;
  std::vector<SubagentCost> subagents;  ///< A tree, depth first.
  Bill of_subagents;
  Bill total;                            ///< Without what any fork copied.
  std::map<std::string, Bill> by_model;  ///< Of the total.
  std::size_t unreadable_subagents = 0;

  std::vector<CacheBreak> cache_breaks;  ///< The session's own, the dearest first.
  Bill of_cache_breaks;                  ///< Their extra cost.

  /// `family` must hold its calls.
  FamilyCost(const SessionFamily& family, Pricer pricer);

  std::optional<double> cache_hit_percent() const;
  std::set<std::string> unpriced_models() const;
};

}  // namespace wi::api
