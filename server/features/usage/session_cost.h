#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "app/parameters.h"
#include "app/service.h"
#include "base/json.h"
#include "config/settings.h"
#include "features/usage/cache_breaks.h"
#include "history/history.h"

namespace wi::usage {

struct SubagentCost {
  const Session* session = nullptr;
  std::size_t depth = 1;
  Bill own;
  Bill total;  ///< The total includes its own subagents.
};

/// What a session and its subagents cost. It points into their records.
struct FamilyCost {
  CostReport session;
  std::vector<SubagentCost> subagents;  ///< They form a tree, which is listed depth first.
  Bill subagent_total;
  Bill total;                            ///< The total leaves out what any fork has copied.
  std::map<std::string, Bill> by_model;  ///< These bills add up to `total`.
  std::size_t unreadable_subagents = 0;

  /// Only the session's own breaks are listed, the costliest first.
  std::vector<CacheBreak> cache_breaks;
  Bill cache_break_total;  ///< This is the extra cost of the breaks.

  /// `family` must have been read with its calls, as by `kForCost`.
  FamilyCost(const SessionFamily& family, Pricer pricer);

  std::optional<double> cache_hit_percent() const;
  std::set<std::string> unpriced_models() const;
};

constexpr ReadOptions kForCost{.calls = true};

/// The lists of entries and of cache breaks each hold at most `limit` elements.
Json cost_json(const SessionFamily& family, const FamilyCost& cost, std::size_t limit);
/// Reads the parameter `limit`, and passes it to `cost_json`.
Json read_cost(Service& service, const std::string& id, const Parameters& parameters);
Json calls_json(const Session& session, const Settings& settings, Page page);

/// Says in a sentence what the total leaves out. Returns "" if it is complete.
std::string omissions_text(const FamilyCost& cost);

}  // namespace wi::usage
