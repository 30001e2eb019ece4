#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "app/formatting.h"
#include "base/text/text.h"
#include "cli/table.h"
#include "features/prices/feature.h"
#include "features/prices/price_list.h"
#include "features/prices/price_update.h"
#include "features/usage/cost_explanation.h"

namespace wi::prices {
namespace {

using Fit = Table::Fit;

std::string prices_table(const std::vector<ListedPrice>& models) {
  Table table({{"Model"},
               {"Input", Fit::Right},
               {"Cache read", Fit::Right},
               {"Cache write", Fit::Right},
               {"Output", Fit::Right},
               {"Source", Fit::Shrink}});
  const auto cell = [](double rate) { return Table::Cell{fmt::format("{:.6g}", rate)}; };
  for (const ListedPrice& price : models) {
    for (const PriceRule& rule : price.rules) {
      const bool is_tier = &rule != &price.rules.front();
      const Rates& rates = rule.rates;
      table.add(
          {{is_tier ? fmt::format("  above {} tokens", compact_count(rule.above.value_or(0))) : price.model},
           cell(rates.input),
           cell(rates.cache_read),
           cell(rates.cache_write),
           cell(rates.output),
           {is_tier ? "" : price.source, Tone::Faint}});
    }
  }
  return table.text(Terminal::for_table());
}

std::string peak_hours_text(const PeakHours& peak) {
  std::vector<std::string> parts;
  parts.reserve(peak.hours.size());
  for (const auto& [start, end] : peak.hours)
    parts.push_back(fmt::format("{:02}:{:02}-{:02}:{:02}", start / 60, start % 60, end / 60, end % 60));
  return fmt::format("{} UTC, except at weekends and on China's public holidays (known through {})",
                     fmt::join(parts, " and "), peak.last_year_of_holidays);
}

std::string details_of(const ListedPrice& price, const PriceBook& book) {
  std::string text;
  if (price.priced_as != price.model) text += printable("It is priced as " + price.priced_as) + ".\n";
  const Rates& rates = price.rules.front().rates;
  if (rates.cache_write_1h != rates.cache_write)
    text += fmt::format("A write to the one-hour cache costs {:.6g}.\n", rates.cache_write_1h);
  for (const RateMultiplier& multiplier : price.multipliers) {
    text += fmt::format(
        "All rates with {}{}{}.\n", usage::multiplier_text(multiplier),
        price.modes.has(multiplier.mode) ? ", which applies now" : "",
        multiplier.mode == RateMode::Peak ? ": " + peak_hours_text(book.adjustments.peak_hours) : "");
  }
  if (price.web_search_fee > 0) text += fmt::format("A web search costs ${}.\n", price.web_search_fee);
  return text;
}

std::string price_list_output(const Invocation& invocation, const PriceList& list) {
  if (invocation.wants_json()) return price_list_json(list).text() + '\n';
  log_warnings(list.warnings);
  if (list.models.empty()) return "The model now has no price.\n";
  return fmt::format("{}\nRates are in US dollars for a million tokens.\n{}{}\n", prices_table(list.models),
                     list.models.size() == 1 ? details_of(list.models.front(), *list.book) : "",
                     printable(price_age_text(*list.book)));
}

std::string run_list(Invocation& invocation) {
  return price_list_output(invocation, list_prices(invocation.service, invocation.parameters));
}

std::string run_set(Invocation& invocation) {
  return price_list_output(invocation, set_price(invocation.service, invocation.parameters));
}

std::string run_unset(Invocation& invocation) {
  return price_list_output(invocation, unset_price(invocation.service, invocation.parameters));
}

std::string run_update(Invocation& invocation) {
  // An empty value, as from an unset variable, must not fall back on the network.
  const std::vector<std::string> given = invocation.parameters.all("from");
  if (!given.empty() && trim(given.front()).empty())
    throw bad_parameter("from", "a URL or a file's path", "");
  const std::string source(given.empty() ? invocation.service.config()->settings.prices_url
                                         : trim(given.front()));
  const PriceUpdate update = update_prices(invocation.service, source);
  if (invocation.wants_json()) return price_update_json(update).text() + '\n';
  log_warnings(update.warnings);

  std::string text;
  const auto is_new = [](const PriceUpdate::Change& change) { return !change.before; };
  for (const PriceUpdate::Change& change : update.changes) {
    text += fmt::format("{} {}: {}\n", is_new(change) ? "New" : "Changed", change.model,
                        usage::rates_text(change.after));
    if (change.before) text += fmt::format("  was {}\n", usage::rates_text(*change.before));
  }
  const std::int64_t new_count = std::ranges::count_if(update.changes, is_new);
  return text +
         printable(fmt::format("{}: {} new, {} changed, {} the same. Calls that had a price keep it.",
                               update.source, new_count, std::ssize(update.changes) - new_count,
                               update.unchanged_count)) +
         '\n';
}

}  // namespace

std::vector<Command> commands() {
  constexpr Option kModel{"model", "model", "MODEL", "A model's name, as in its logs", Occurs::Required};
  return {
      {HelpSection::Setup,
       "prices",
       "Show the prices in force and their sources, update them, or set your own",
       "claude-opus-5-6",
       {{"model", "model", "MODEL", "Only this model, with its surcharges"}},
       run_list},
      {"prices",
       "update",
       "Download today's list prices. Calls that had a price keep it",
       "--from api.json",
       {{"--from", "from", "URL|FILE",
         "A copy of models.dev's api.json; by default pricesUrl in the config file"}},
       run_update},
      {"prices",
       "set",
       "Give a model your own price, in US dollars for a million tokens",
       "my-model --input 0.5 --output 2",
       {kModel,
        {"--input", "input", "USD", "The rate for input that is not cached", Occurs::Required},
        {"--output", "output", "USD", "The rate for output", Occurs::Required},
        {"--cache-read", "cacheRead", "USD", "The rate for cache reads; by default that for input"},
        {"--cache-write", "cacheWrite", "USD", "The rate for cache writes; by default that for input"}},
       run_set},
      {"prices", "unset", "Remove a price that you set", "my-model", {kModel}, run_unset},
  };
}

}  // namespace wi::prices
