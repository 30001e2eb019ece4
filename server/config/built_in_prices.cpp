#include "config/built_in_prices.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "base/calendar.h"
#include "base/embedded.h"
#include "config/price_table.h"
#include "session/model_names.h"

namespace wi {
namespace {

nlohmann::json parse_embedded(const Path& file) {
  return nlohmann::json::parse(embedded_file(file.native()).value());
}

Time date_in(const Path& file, const nlohmann::json& row, const char* key) {
  return row.contains(key) ? read_date({file, key, row.at(key)}) : 0;
}

PeakHours read_peak_hours(const Path& file, const nlohmann::json& row) {
  PeakHours peak{.from = date_in(file, row, "from"),
                 .workdays_only_from = date_in(file, row, "workdaysOnlyFrom"),
                 .utc_offset = std::chrono::hours(row.at("utcOffset").get<int>())};
  for (const nlohmann::json& hours : row.at("hours"))
    peak.hours.push_back(read_hours({file, "hours", hours}));
  for (const auto& [year, periods] : row.at("holidays").items()) {
    peak.last_year_of_holidays = std::max(peak.last_year_of_holidays, std::stoi(year));
    for (const std::string period : periods) {
      const Day last = parse_day(year + '-' + period.substr(period.size() - 5)).value();
      for (Day day = parse_day(year + '-' + period.substr(0, 5)).value(); day <= last;
           day += std::chrono::days(1))
        peak.holidays.insert(day);
    }
  }
  return peak;
}

void read_adjustments(BuiltInPrices& prices) {
  const Path file = "price-adjustments.json";
  const nlohmann::json root = parse_embedded(file);
  PriceAdjustments& adjustments = prices.adjustments;
  for (const nlohmann::json& row : root.at("aliases"))
    adjustments.aliases.push_back({row.at("match"), row.at("model"), date_in(file, row, "from")});
  for (const nlohmann::json& group : root.at("multipliers")) {
    const auto* const mode = std::ranges::find(kRateModes, group.at("mode").get<std::string>(), mode_name);
    for (const nlohmann::json& row : group.at("factors"))
      adjustments.multipliers.push_back(
          {*mode, row.at("match"), row.at("factor"), row.value("assumed", false)});
  }
  for (const nlohmann::json& row : root.at("webSearchFees"))
    adjustments.web_search_fees.push_back({row.at("match"), row.at("usd")});
  adjustments.peak_hours = read_peak_hours(file, root.at("peakHours"));
  for (const nlohmann::json& row : root.at("prices"))
    prices.corrections.push_back(
        {row.at("match"), read_price_rules({file, "prices", row.at("prices")}), row.at("source")});
}

BuiltInPrices read_built_in_prices() {
  const Path file = "prices.json";
  const nlohmann::json root = parse_embedded(file);
  BuiltInPrices prices;
  for (const nlohmann::json& source : root.at("sources")) {
    prices.sources.push_back({source.at("name"), source.at("version"), source.at("date")});
    prices.made_at = date_in(file, source, "date");
  }
  prices.windows = read_window_overrides({file, "windows", parse_embedded("windows.json").at("windows")});
  for (const nlohmann::json& model : root.at("models")) {
    if (model.contains("contextWindow"))
      prices.windows.push_back({model.at("match"), model.at("contextWindow")});
    prices.table.push_back(
        {model.at("match"), read_price_rules({file, "prices", model.at("prices")}), model.at("source")});
  }
  read_adjustments(prices);
  return prices;
}

}  // namespace

const BuiltInPrices& built_in_prices() {
  static const BuiltInPrices prices = read_built_in_prices();
  return prices;
}

std::optional<std::int64_t> default_context_window(const Settings& settings, const std::string& model) {
  const std::vector<ModelSpelling> spellings = spellings_of(model);
  const ModelWindow* window = find_model(settings.context_windows, spellings).row;
  if (window == nullptr) window = find_model(built_in_prices().windows, spellings).row;
  return window != nullptr ? std::optional(window->tokens) : std::nullopt;
}

}  // namespace wi
