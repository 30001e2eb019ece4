#include "features/prices/price_list.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <set>

#include "app/common_json.h"
#include "base/text/text.h"
#include "config/price_table.h"
#include "features/usage/cost_explanation.h"

namespace wi::prices {
namespace {

std::string model_parameter(const Parameters& parameters) {
  constexpr std::size_t kMaxNameBytes = 400;
  const std::string given = parameters.required_note("model");
  if (given.size() > kMaxNameBytes || printable(given) != given)
    throw bad_parameter("model", "a model's name", given);
  return ascii_lowercase(trim(given));
}

/// Takes a number as a price list shows it, with or without the dollar sign.
std::optional<double> rate_parameter(const Parameters& parameters, const std::string& name) {
  const std::optional<std::string> given = parameters.text(name);
  if (!given) return std::nullopt;
  std::string typed(trim(*given));
  if (typed.starts_with('$')) typed.erase(0, 1);
  if (typed.starts_with('.')) typed.insert(0, "0");
  const bool is_plain = typed.find_first_not_of("0123456789.eE+-") == std::string::npos;
  const auto rate = nlohmann::json::parse(is_plain ? typed : "", nullptr, /*allow_exceptions=*/false);
  if (rate.is_number() && rate >= 0 && rate <= kMaxRate) return rate.get<double>();
  throw bad_parameter(name, "a number of US dollars for a million tokens, such as 0.27", *given);
}

Rates rates_parameter(const Parameters& parameters) {
  const auto required = [&](const std::string& name) {
    if (const std::optional<double> rate = rate_parameter(parameters, name)) return *rate;
    throw bad_parameter(name, "a number of US dollars for a million tokens", "");
  };
  const double input = required("input");
  const double cache_write = rate_parameter(parameters, "cacheWrite").value_or(input);
  return {input, required("output"), rate_parameter(parameters, "cacheRead").value_or(input), cache_write,
          cache_write};
}

PriceList list_of(Service& service, const std::set<std::string>& models) {
  PriceList list{service.prices()};
  list.warnings = list.book->warnings;
  Pricer pricer(list.book);
  const Time now = milliseconds_now();
  for (const std::string& model : models) {
    if (std::optional<ListedPrice> price = price_at(pricer, model, now))
      list.models.push_back(std::move(*price));
  }
  std::ranges::sort(list.models, natural_less, &ListedPrice::model);
  return list;
}

Json listed_price_json(const ListedPrice& price) {
  const auto multiplier_json = [&](const RateMultiplier& multiplier) {
    return usage::multiplier_json(multiplier).with({{"inForce", price.modes.has(multiplier.mode)}});
  };
  return Json::object({{"model", price.model},
                       {"pricedAs", price.priced_as},
                       {"origin", origin_name(price.origin)},
                       {"source", price.source},
                       {"price", price_rule_json(price.rules.front())},
                       {"tiers", Json::array(std::span(price.rules).subspan(1), price_rule_json)},
                       {"multipliers", Json::array(price.multipliers, multiplier_json)},
                       {"webSearchUsd", price.web_search_fee}});
}

}  // namespace

std::optional<ListedPrice> price_at(Pricer& pricer, const std::string& model, Time time) {
  const std::optional<Quote> quote = pricer.quote({model, time});
  if (!quote) return std::nullopt;
  const PriceOffer& offer = *quote->offer;
  ListedPrice price{.model = model,
                    .priced_as = offer.priced_as,
                    .origin = offer.origin,
                    .source = offer.price->source,
                    .rules = {*quote->rule},
                    .modes = quote->modes,
                    .web_search_fee = offer.web_search_fee};
  std::set<std::int64_t> thresholds;
  for (const PriceRule& rule : offer.price->rules) thresholds.insert(rule.above.value_or(0));
  for (const std::int64_t threshold : thresholds) {
    const PriceRule* const tier = offer.price->rule_at(time, threshold + 1);
    if (*tier != price.rules.back()) price.rules.push_back(*tier);
  }
  for (const RateMultiplier* multiplier : offer.multipliers) price.multipliers.push_back(*multiplier);
  return price;
}

PriceList list_prices(Service& service, const Parameters& parameters) {
  if (!parameters.note("model").empty()) {
    const std::string model = model_parameter(parameters);
    PriceList list = list_of(service, {model});
    if (!list.models.empty()) return list;
    throw Error(
        ErrorKind::NotFound, "unpriced-model",
        fmt::format(R"("{}" has no price. `prices update` may find one, and `prices set` gives it your own.)",
                    model));
  }
  std::set<std::string> models;
  const std::shared_ptr<const PriceBook> book = service.prices();
  for (const Prices::Layer& layer : book->layers) {
    for (const ModelPrice& price : layer.table) models.insert(price.patterns.front());
  }
  for (const ModelAlias& alias : book->adjustments.aliases)
    models.insert(alias.patterns.begin(), alias.patterns.end());
  return list_of(service, models);
}

PriceList set_price(Service& service, const Parameters& parameters) {
  const std::string model = model_parameter(parameters);
  const ModelPrice price{{model}, {{rates_parameter(parameters)}}};
  StoredPrices::edit(StoredPrices::entered_file(service.state_folder()), [&](StoredPrices& stored) {
    std::erase_if(stored.table, [&](const ModelPrice& each) { return each.patterns == price.patterns; });
    stored.table.push_back(price);
    stored.source = "entered by you";
  });
  PriceList list = list_of(service, {model});
  if (!list.models.empty() && list.models.front().origin == PriceOrigin::Config)
    list.warnings.push_back(
        {"price-overridden",
         R"("prices" in the config file has a price for this model, which is used instead.)"});
  return list;
}

PriceList unset_price(Service& service, const Parameters& parameters) {
  const std::string model = model_parameter(parameters);
  StoredPrices::edit(StoredPrices::entered_file(service.state_folder()), [&](StoredPrices& stored) {
    if (std::erase_if(stored.table, [&](const ModelPrice& each) { return each.patterns.front() == model; }) ==
        0)
      throw Error(ErrorKind::NotFound, "no-such-price",
                  fmt::format(R"(No price has been entered for "{}".)", model));
  });
  return list_of(service, {model});
}

Json price_list_json(const PriceList& list) {
  return Json::object({{"models", Json::array(list.models, listed_price_json)},
                       {"table", price_source_json(*list.book)},
                       {"warnings", Json::array(list.warnings, warning_json)}});
}

}  // namespace wi::prices
