#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "app/parameters.h"
#include "app/service.h"
#include "base/json.h"
#include "config/price_book.h"
#include "features/usage/cost_explanation.h"
#include "history/history.h"
#include "session/cost.h"

namespace wi::usage {

/// A call that read far less from the cache than the prompt before it allowed.
struct CacheBreak {
  const ModelCall* call = nullptr;
  /// This is the size of the previous prompt or of this one, whichever is the shorter.
  std::int64_t allowed_tokens = 0;
  std::int64_t missed_tokens = 0;
  /// This is the time from the end of the previous call to the start of this one.
  Time idle_milliseconds = 0;
  /// The missed tokens cost this much more than reading them from the cache. It is unset without a price.
  std::optional<double> extra_dollars;

  /// True if the pause was long enough for a provider to have dropped its cache.
  bool follows_long_idle() const;
};

/// Returns the breaks in the order of `calls`, which they point into.
std::vector<CacheBreak> find_cache_breaks(std::span<const ModelCall> calls, Pricer& pricer);

/// Says why the cache broke, as far as the log shows. The list may be empty.
std::vector<std::string_view> causes_of(const CacheBreak& cache_break);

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

  std::shared_ptr<const PriceBook> prices;
  CostExplanation explanation;  ///< It explains `total`.
  PricingDoubts doubts;

  /// `family` must have been read with its calls, as by `kForCost`.
  FamilyCost(const SessionFamily& family, std::shared_ptr<const PriceBook> price_book);

  std::optional<double> cache_hit_percent() const;
  std::set<std::string> unpriced_models() const;
};

/// Returns a pricer that falls back on the costs in the session's log.
Pricer pricer_for(const Session& session, std::shared_ptr<const Prices> prices);

constexpr ReadOptions kForCost{.calls = true};

/// The lists of entries and of cache breaks each hold at most `limit` elements.
Json cost_json(const SessionFamily& family, const FamilyCost& cost, std::size_t limit);
/// Reads the parameter `limit`, and passes it to `cost_json`.
Json read_cost(Service& service, const std::string& id, const Parameters& parameters);
Json calls_json(const Session& session, std::shared_ptr<const Prices> prices, Page page);

/// Says in a sentence what the total leaves out. Returns "" if it is complete.
std::string omissions_text(const FamilyCost& cost);

}  // namespace wi::usage
