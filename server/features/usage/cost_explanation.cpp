#include "features/usage/cost_explanation.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "app/common_json.h"
#include "app/formatting.h"
#include "config/price_table.h"

namespace wi::usage {
namespace {

RateUse rate_use_of(const ModelCall& call, const Quote& quote) {
  RateUse use{.model = call.model, .priced_as = call.model};
  if (quote.offer != nullptr) {
    use = {call.model, quote.offer->priced_as, quote.offer->origin, quote.offer->price->source, *quote.rule};
    for (const RateMultiplier* multiplier : quote.multipliers()) use.multipliers.push_back(*multiplier);
  }
  use.rule.rates = quote.rates;
  return use;
}

/// Peak hours are either a multiplier, or a price that holds in certain hours only.
double off_peak_saving_of(const ModelCall& call, const Quote& quote) {
  if (quote.offer == nullptr || (!quote.rule->hours && !quote.modes.has(RateMode::Peak))) return 0;
  ModelPrice all_day = *quote.offer->price;
  std::erase_if(all_day.rules, [](const PriceRule& rule) { return rule.hours.has_value(); });
  const PriceRule* const rule =
      quote.rule->hours ? all_day.rule_at(call.time, call.context_tokens) : quote.rule;
  if (rule == nullptr) return 0;
  Rates off_peak = rule->rates;
  for (const RateMultiplier* multiplier : quote.multipliers()) {
    if (multiplier->mode != RateMode::Peak) off_peak = off_peak.times(multiplier->factor);
  }
  const auto cost_at = [&](const Rates& rates) {
    return rates.cost_of(call.tokens, call.hour_cache_writes).total();
  };
  return std::max(0.0, cost_at(quote.rates) - cost_at(off_peak));
}

Json rate_use_json(const RateUse& use) {
  return Json::object({{"model", use.model},
                       {"pricedAs", use.priced_as},
                       {"origin", origin_name(use.origin)},
                       {"source", text_or_null(use.source)},
                       {"price", price_rule_json(use.rule)},
                       {"multipliers", Json::array(use.multipliers, multiplier_json)},
                       {"cost", bill_json(use.bill)}});
}

std::string_view mode_label(RateMode mode) {
  switch (mode) {
    case RateMode::Fast: return "fast mode";
    case RateMode::Priority: return "priority tier";
    case RateMode::Flex: return "flex tier";
    case RateMode::UsOnly: return "US inference";
    case RateMode::Regional: return "regional endpoint";
    case RateMode::Peak: break;
  }
  return "peak hours";
}

}  // namespace

void CostExplanation::add(const ModelCall& call, Pricer& pricer) {
  const BilledUsage usage = BilledUsage::of(call);
  const std::optional<Quote> quote = pricer.quote(usage);
  if (!quote) return;
  const CostParts cost = quote->cost_of(usage);
  parts.add(cost);
  web_searches += call.billing.web_searches;
  off_peak_saving += off_peak_saving_of(call, *quote);
  const auto [index, is_new] = indexes_.try_emplace({call.model, quote->rule, quote->modes}, rates_.size());
  if (is_new) rates_.push_back(rate_use_of(call, *quote));
  rates_[index->second].bill.add(call.tokens, cost.total());
}

std::vector<RateUse> CostExplanation::rates() const {
  std::vector<RateUse> sorted = rates_;
  std::ranges::stable_sort(sorted, std::greater(),
                           [](const RateUse& use) { return use.bill.priced_dollars; });
  return sorted;
}

Json explanation_json(const CostExplanation& explanation) {
  const CostParts& parts = explanation.parts;
  return Json::object({
      {"breakdown", Json::object({{"inputUsd", dollars_json(parts.input)},
                                  {"cacheReadUsd", dollars_json(parts.cache_read)},
                                  {"cacheWriteUsd", dollars_json(parts.cache_write)},
                                  {"outputUsd", dollars_json(parts.output)},
                                  {"webSearchUsd", dollars_json(parts.web_search)},
                                  {"webSearches", explanation.web_searches}})},
      {"rates", Json::array(explanation.rates(), rate_use_json)},
      {"offPeakSavingUsd", dollars_json(explanation.off_peak_saving)},
  });
}

Json multiplier_json(const RateMultiplier& multiplier) {
  return Json::object({{"reason", mode_name(multiplier.mode)},
                       {"factor", multiplier.factor},
                       {"assumed", multiplier.is_assumed}});
}

std::string rates_text(const Rates& rates) {
  const std::string hour = rates.cache_write_1h == rates.cache_write
                               ? ""
                               : fmt::format(" (${:.6g} for an hour)", rates.cache_write_1h);
  return fmt::format("${:.6g} in, ${:.6g} cache read, ${:.6g} cache write{}, ${:.6g} out", rates.input,
                     rates.cache_read, rates.cache_write, hour, rates.output);
}

std::string multiplier_text(const RateMultiplier& multiplier) {
  return fmt::format("{} ×{}{}", mode_label(multiplier.mode), multiplier.factor,
                     multiplier.is_assumed ? " (assumed)" : "");
}

std::string reasons_text(const RateUse& use) {
  std::vector<std::string> reasons;
  if (use.priced_as != use.model) reasons.push_back("as " + use.priced_as);
  if (use.origin == PriceOrigin::Log) reasons.emplace_back("from the agent's own cost");
  if (use.origin == PriceOrigin::Config || use.origin == PriceOrigin::Entered)
    reasons.emplace_back("your price");
  if (use.rule.above) reasons.push_back(fmt::format("above {} tokens", compact_count(*use.rule.above)));
  if (use.rule.hours) reasons.emplace_back("by the time of day");
  for (const RateMultiplier& multiplier : use.multipliers) reasons.push_back(multiplier_text(multiplier));
  return fmt::to_string(fmt::join(reasons, ", "));
}

std::vector<PriceNote> notes_on(const PricingDoubts& doubts) {
  std::vector<PriceNote> notes;
  const auto add = [&](std::string_view code, const std::set<std::string>& models, std::string_view message) {
    if (!models.empty())
      notes.push_back({code, models, fmt::format(fmt::runtime(message), models_text(models))});
  };
  add("priced-from-log", doubts.priced_from_log,
      "No price is known for {}, so the agent's own cost figure is used.");
  add("assumed-multiplier", doubts.assumed_multiplier,
      "The surcharge for fast calls to {} is not published, so that of the maker's other models is assumed.");
  add("unknown-holidays", doubts.unknown_holidays,
      "China's public holidays of that year are not known yet, so {} is billed at peak rates on every "
      "weekday.");
  return notes;
}

Json price_note_json(const PriceNote& note) {
  return Json::object({{"code", note.code}, {"message", note.message}, {"models", Json::array(note.models)}});
}

}  // namespace wi::usage
