#pragma once

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <string_view>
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

constexpr ReadOptions kForCost{.calls = true};

/// Why the cache broke, as far as the log shows. Perhaps nothing.
std::vector<std::string_view> causes_of(const CacheBreak& found);

/// The lists of entries and of cache breaks each hold at most `limit`.
Json cost_json(const SessionFamily& family, const FamilyCost& cost, std::size_t limit);
/// Takes `limit`.
Json read_cost(Service& service, const std::string& id, const Parameters& parameters);
Json calls_json(const Session& session, const Settings& settings, Page page);

/// What the total leaves out, as a sentence. Empty if nothing.
std::string omissions_text(const FamilyCost& cost);

}  // namespace wi::usage
