#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "base/json.h"
#include "session/cost.h"

namespace wi::usage {

/// The rates that some calls to one model were billed at, and the reasons for them.
struct RateUse {
  std::string model;
  std::string priced_as;
  PriceOrigin origin = PriceOrigin::Log;
  std::string source;
  PriceRule rule;  ///< Its rates include the multipliers.
  std::vector<RateMultiplier> multipliers;
  Bill bill;
};

/// Says how the cost of some calls came about.
class CostExplanation {
 public:
  /// Use the same pricer for every call.
  void add(const ModelCall& call, Pricer& pricer);
  /// Returns the rates that were used, the costliest first.
  std::vector<RateUse> rates() const;

  CostParts parts;
  std::int64_t web_searches = 0;
  /// The calls would have cost this many dollars less outside their models' peak hours.
  double off_peak_saving = 0;

 private:
  std::map<std::tuple<std::string, const PriceRule*, RateModes>, std::size_t> indexes_;
  std::vector<RateUse> rates_;
};

/// Returns `{breakdown, rates, offPeakSavingUsd}`.
Json explanation_json(const CostExplanation& explanation);
Json multiplier_json(const RateMultiplier& multiplier);

/// Returns text such as "$4 in, $0.2 cache read, $5 cache write, $20 out".
std::string rates_text(const Rates& rates);
/// Returns text such as "fast mode ×2".
std::string multiplier_text(const RateMultiplier& multiplier);
/// Returns the reasons for the rates, such as "above 272K tokens, priority tier ×2". It may be empty.
std::string reasons_text(const RateUse& use);

/// Tells the user why the cost of some models is less sure than usual.
struct PriceNote {
  std::string_view code;
  std::set<std::string> models;
  std::string message;
};

std::vector<PriceNote> notes_on(const PricingDoubts& doubts);
Json price_note_json(const PriceNote& note);

}  // namespace wi::usage
