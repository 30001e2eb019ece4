#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "session/calls.h"
#include "session/prices.h"

namespace wi {

/// As much of a model call as its cost depends on.
struct BilledUsage {
  const std::string& model;
  Time time = 0;
  Tokens tokens;
  std::int64_t hour_cache_writes = 0;
  BillingFacts billing;

  static BilledUsage of(const ModelCall& call) {
    return {call.model, call.time, call.tokens, call.hour_cache_writes, call.billing};
  }
};

/// One row of a price table that a model's name leads to, with the adjustments that go with it.
struct PriceOffer {
  const ModelPrice* price = nullptr;
  PriceOrigin origin = PriceOrigin::BuiltIn;
  std::string priced_as;  ///< The model's usual name, or for an alias that of the model behind it.
  Time from = 0;
  bool is_regional = false;
  std::vector<const RateMultiplier*> multipliers;  ///< There is at most one for each mode.
  double web_search_fee = 0;
};

/// The rates of one call, and the reasons for them. It points into the `Pricer` that made it.
struct Quote {
  Rates rates;  ///< The multipliers are included.
  /// These two are null if the rates are worked out from the cost that the agent logged.
  const PriceOffer* offer = nullptr;
  const PriceRule* rule = nullptr;
  RateModes modes;  ///< These are the modes whose multipliers were applied.

  CostParts cost_of(const BilledUsage& usage) const;
  std::vector<const RateMultiplier*> multipliers() const;
};

/// Lists the models whose costs are less sure than usual.
struct PricingDoubts {
  std::set<std::string> priced_from_log;
  std::set<std::string> assumed_multiplier;
  std::set<std::string> unknown_holidays;
};

/// Prices calls, and looks each model up only once. It is not thread-safe.
class Pricer {
 public:
  explicit Pricer(std::shared_ptr<const Prices> prices) : prices_(std::move(prices)) {}

  /// Sets the costs to fall back on for a model without a price. They hold for one session and its subagents.
  void fall_back_on(std::span<const LoggedCost> costs) { logged_costs_.assign(costs.begin(), costs.end()); }

  /// Returns nothing if the model has no price.
  std::optional<Quote> quote(const BilledUsage& usage);
  std::optional<double> dollars_for(const BilledUsage& usage);
  std::optional<double> dollars_for(const ModelCall& call) { return dollars_for(BilledUsage::of(call)); }

  const Prices& prices() const { return *prices_; }
  /// Tells what was doubtful about the calls that have been priced so far.
  const PricingDoubts& doubts() const { return doubts_; }

 private:
  const std::vector<PriceOffer>& offers_for(const std::string& model);
  Quote with_multipliers(const PriceOffer& offer, const PriceRule& rule, const BilledUsage& usage);
  std::optional<Quote> quote_from_log(const BilledUsage& usage);

  std::shared_ptr<const Prices> prices_;
  std::map<std::string, std::vector<PriceOffer>> offers_by_model_;
  std::vector<LoggedCost> logged_costs_;
  PricingDoubts doubts_;
};

}  // namespace wi
