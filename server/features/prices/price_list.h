#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/parameters.h"
#include "app/service.h"
#include "base/json.h"
#include "session/pricer.h"

namespace wi::prices {

/// What one model costs at one time.
struct ListedPrice {
  std::string model;
  std::string priced_as;
  PriceOrigin origin = PriceOrigin::BuiltIn;
  std::string source;
  /// The first rule is for a small prompt, and each other for a larger size tier. They hold no multiplier.
  std::vector<PriceRule> rules;
  std::vector<RateMultiplier> multipliers;
  RateModes modes;  ///< The model's name or the time puts every call into these modes.
  double web_search_fee = 0;
};

/// Returns nothing if the model has no price at that time.
std::optional<ListedPrice> price_at(Pricer& pricer, const std::string& model, Time time);

struct PriceList {
  std::shared_ptr<const PriceBook> book;
  std::vector<ListedPrice> models;
  std::vector<Warning> warnings;
};

/// Lists every model, or only the one that the parameter `model` names. Throws `unpriced-model`.
PriceList list_prices(Service& service, const Parameters& parameters);

/// Stores the price in the parameters `input`, `output`, `cacheRead` and `cacheWrite` for `model`.
PriceList set_price(Service& service, const Parameters& parameters);
/// Removes the price that `set_price` stored for `model`. Throws `no-such-price`.
PriceList unset_price(Service& service, const Parameters& parameters);

Json price_list_json(const PriceList& list);

}  // namespace wi::prices
