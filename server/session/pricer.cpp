#include "session/pricer.h"

#include <algorithm>

#include "session/model_names.h"

namespace wi {
namespace {

bool is_users_own(PriceOrigin origin) {
  return origin == PriceOrigin::Config || origin == PriceOrigin::Entered;
}

/// Collects the offers for one name, in the order in which they are to be tried.
class OfferFinder {
 public:
  OfferFinder(const Prices& prices, const std::string& model, Time from = 0)
      : prices_(prices), spellings_(spellings_of(model)), from_(from), usual_name_(spellings_.back().name) {
    for (const auto& [origin, table] : prices.layers) {
      const ModelPrice* const row =
          origin == PriceOrigin::BuiltIn ? find_model(table, spellings_).row : nullptr;
      if (row != nullptr) usual_name_ = row->patterns.front();
    }
  }

  void add_offers(bool are_users_own, std::vector<PriceOffer>& offers) const {
    for (const auto& [origin, table] : prices_.layers) {
      if (is_users_own(origin) != are_users_own) continue;
      if (const auto [row, spelling] = find_model(table, spellings_); row != nullptr)
        offers.push_back(offer_of(*row, origin, spelling->has_lost_region));
    }
  }

  void add_offers_of_aliases(std::vector<PriceOffer>& offers) const {
    for (const ModelAlias& alias : prices_.adjustments.aliases) {
      const auto is_alias = [&](const ModelSpelling& each) {
        return matches_model(alias.patterns, each.name);
      };
      if (std::ranges::none_of(spellings_, is_alias)) continue;
      const OfferFinder target(prices_, alias.model, alias.from);
      for (const bool are_users_own : {true, false}) target.add_offers(are_users_own, offers);
    }
  }

 private:
  PriceOffer offer_of(const ModelPrice& price, PriceOrigin origin, bool is_regional) const {
    PriceOffer offer{&price, origin, usual_name_, from_, is_regional};
    const auto fits = [&](const auto& row) { return matches_model(row.patterns, usual_name_); };
    const PriceAdjustments& adjustments = prices_.adjustments;
    for (const RateMode mode : kRateModes) {
      // A user's price has hours of its own if it needs any.
      if (mode == RateMode::Peak && is_users_own(origin)) continue;
      const auto multiplier = std::ranges::find_if(adjustments.multipliers, [&](const RateMultiplier& each) {
        return each.mode == mode && fits(each);
      });
      if (multiplier != adjustments.multipliers.end() && multiplier->factor != 1)
        offer.multipliers.push_back(&*multiplier);
    }
    const auto fee = std::ranges::find_if(adjustments.web_search_fees, fits);
    if (fee != adjustments.web_search_fees.end()) offer.web_search_fee = fee->dollars;
    return offer;
  }

  const Prices& prices_;
  std::vector<ModelSpelling> spellings_;
  Time from_;
  std::string usual_name_;
};

}  // namespace

CostParts Quote::cost_of(const BilledUsage& usage) const {
  CostParts parts = rates.cost_of(usage.tokens, usage.hour_cache_writes);
  if (offer != nullptr) parts.web_search = usage.billing.web_searches * offer->web_search_fee;
  return parts;
}

std::vector<const RateMultiplier*> Quote::multipliers() const {
  std::vector<const RateMultiplier*> applied;
  if (offer != nullptr) applied = offer->multipliers;
  std::erase_if(applied, [&](const RateMultiplier* multiplier) { return !modes.has(multiplier->mode); });
  return applied;
}

std::optional<Quote> Pricer::quote(const BilledUsage& usage) {
  if (usage.model.empty()) return std::nullopt;
  // A size tier goes by one request's prompt, and not by the sum of several.
  const std::int64_t prompt_tokens = usage.tokens.prompt() / (1 + usage.billing.extra_requests);
  for (const PriceOffer& offer : offers_for(usage.model)) {
    const PriceRule* const rule =
        usage.time >= offer.from ? offer.price->rule_at(usage.time, prompt_tokens) : nullptr;
    if (rule != nullptr) return with_multipliers(offer, *rule, usage);
  }
  return quote_from_log(usage);
}

std::optional<double> Pricer::dollars_for(const BilledUsage& usage) {
  const std::optional<Quote> found = quote(usage);
  return found ? std::optional(found->cost_of(usage).total()) : std::nullopt;
}

const std::vector<PriceOffer>& Pricer::offers_for(const std::string& model) {
  const auto [known, is_new] = offers_by_model_.try_emplace(model);
  if (is_new) {
    const OfferFinder finder(*prices_, model);
    finder.add_offers(/*are_users_own=*/true, known->second);
    finder.add_offers_of_aliases(known->second);
    finder.add_offers(/*are_users_own=*/false, known->second);
  }
  return known->second;
}

Quote Pricer::with_multipliers(const PriceOffer& offer, const PriceRule& rule, const BilledUsage& usage) {
  Quote result{rule.rates, &offer, &rule};
  for (const RateMultiplier* multiplier : offer.multipliers) {
    bool applies = usage.billing.modes.has(multiplier->mode);
    if (multiplier->mode == RateMode::Regional) applies = offer.is_regional;
    if (multiplier->mode == RateMode::Peak) {
      const PeakHours::Verdict verdict = prices_->adjustments.peak_hours.at(usage.time);
      applies = verdict != PeakHours::Verdict::OffPeak;
      if (verdict == PeakHours::Verdict::PeakUnlessHoliday) doubts_.unknown_holidays.insert(usage.model);
    }
    if (!applies) continue;
    result.rates = result.rates.times(multiplier->factor);
    result.modes.add(multiplier->mode);
    if (multiplier->is_assumed) doubts_.assumed_multiplier.insert(usage.model);
  }
  return result;
}

/// The logged cost is one sum, which includes subagents and calls that no log has. It is shared out by
/// tokens, weighted as Anthropic's rates usually are, so that the shares add up to it.
std::optional<Quote> Pricer::quote_from_log(const BilledUsage& usage) {
  constexpr Rates kWeights{
      .input = 1, .output = 5, .cache_read = 0.1, .cache_write = 1.25, .cache_write_1h = 1.25};
  const std::string_view model = std::string_view(usage.model).substr(0, usage.model.find('['));
  double dollars = 0;
  double weight = 0;
  for (const LoggedCost& logged : logged_costs_) {
    if (logged.model != model || usage.time > logged.time) continue;
    dollars += logged.dollars;
    weight += kWeights.cost_of(logged.tokens).total();
  }
  if (weight == 0) return std::nullopt;
  doubts_.priced_from_log.insert(usage.model);
  return Quote{kWeights.times(dollars / weight)};
}

}  // namespace wi
