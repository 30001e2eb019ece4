#include "config/price_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <map>
#include <nlohmann/json.hpp>
#include <regex>
#include <utility>

#include "base/calendar.h"
#include "base/embedded.h"
#include "base/text/text.h"

namespace wi {
namespace {

constexpr double kMaxRate = 1e6;

std::string short_text_of(const ConfigField& field) {
  constexpr std::size_t kMaxLength = 40;
  const std::string text = field.value.is_string() ? field.value.get<std::string>() : "";
  return text.size() <= kMaxLength ? std::string(trim(text)) : "";
}

Time read_date(const ConfigField& field) {
  const std::optional<Day> day = parse_day(short_text_of(field));
  if (!day) field.reject(R"(a date such as "2026-08-17")");
  return std::chrono::milliseconds(day->time_since_epoch()).count();
}

DailyHours read_hours(const ConfigField& field) {
  constexpr std::string_view kAllowed = R"(two different times of day in UTC, such as "01:00-04:00")";
  constexpr int kMinutesInDay = 24 * 60;
  static const std::regex pattern(R"((\d\d?):([0-5]\d)\s*-\s*(\d\d?):([0-5]\d))");
  const std::string text = short_text_of(field);
  std::smatch match;
  if (!std::regex_match(text, match, pattern)) field.reject(kAllowed);
  const auto minutes_at = [&](std::size_t group) {
    return (std::stoi(match[group]) * 60) + std::stoi(match[group + 1]);
  };
  const DailyHours hours{minutes_at(1), minutes_at(3)};
  if (hours.start >= kMinutesInDay || hours.end > kMinutesInDay || hours.start == hours.end)
    field.reject(kAllowed);
  return hours;
}

double read_rate(const ConfigField& field) {
  if (!field.value.is_number() || field.value < 0 || field.value > kMaxRate) {
    field.reject("a number of US dollars for a million tokens, such as 0.27");
  }
  return field.value.get<double>();
}

PriceRule read_price_rule(const ConfigField& field) {
  constexpr std::string_view kAllowed =
      R"(an object with "input" and "output", and perhaps "cacheRead", "cacheWrite", "cacheWrite1h", "from", )"
      R"("hours" and "above")";
  constexpr auto kRateKeys =
      std::to_array<std::string_view>({"input", "output", "cacheread", "cachewrite", "cachewrite1h"});
  if (!field.value.is_object()) field.reject(kAllowed);

  PriceRule rule;
  std::map<std::string, double> rates;
  for (const auto& [name, value] : field.value.items()) {
    const std::string key = ascii_lowercase(name);
    const ConfigField member = field.member(name, value);
    if (value.is_null()) continue;
    if (key == "from") {
      rule.from = read_date(member);
    } else if (key == "hours") {
      rule.hours = read_hours(member);
    } else if (key == "above") {
      rule.above = member.whole_number({0, INT32_MAX});
    } else if (std::ranges::find(kRateKeys, key) != kRateKeys.end()) {
      rates[key] = read_rate(member);
    } else {
      // An unknown key is an error here, since ignoring it would give a wrong cost.
      const auto nearest = nearest_word(
          excerpt(name, 60), {"input", "output", "cacheRead", "cacheWrite", "from", "hours", "above"});
      throw bad_config(field.file,
                       fmt::format(R"("{}" is unknown. Did you mean "{}"?)", member.key, nearest));
    }
  }

  if (!rates.contains("input") || !rates.contains("output")) field.reject(kAllowed);
  const auto rate = [&](const char* key, double otherwise) {
    return rates.emplace(key, otherwise).first->second;
  };
  const double cache_write = rate("cachewrite", rates["input"]);
  rule.rates = {rates["input"], rates["output"], rate("cacheread", rates["input"]), cache_write,
                rate("cachewrite1h", cache_write)};
  return rule;
}

std::vector<PriceRule> read_price_rules(const ConfigField& field) {
  if (!field.value.is_array() || field.value.empty()) return {read_price_rule(field)};
  std::vector<PriceRule> rules;
  for (const nlohmann::json& rule : field.value)
    rules.push_back(read_price_rule({field.file, field.key, rule}));
  return rules;
}

template <typename Row>
std::vector<Row> most_specific_first(std::vector<Row> table) {
  std::ranges::stable_sort(table, std::greater(), [](const Row& row) {
    const std::string& pattern = row.patterns.front();
    return std::pair(pattern.find_first_of("*?") == std::string::npos, pattern.size());
  });
  return table;
}

BuiltInPrices read_built_in_prices() {
  const Path file = "prices.json";
  const nlohmann::json root = nlohmann::json::parse(embedded_file(file.native()).value());
  const nlohmann::json& source = root.at("source");
  BuiltInPrices prices{source.at("name"), source.at("version"), source.at("date")};
  const nlohmann::json windows = nlohmann::json::parse(embedded_file("windows.json").value());
  prices.windows = read_window_overrides({file, "windows", windows.at("windows")});
  for (const nlohmann::json& model : root.at("models")) {
    if (model.contains("contextWindow"))
      prices.windows.push_back({model.at("match"), model.at("contextWindow")});
    prices.table.push_back({model.at("match"), read_price_rules({file, "prices", model.at("prices")})});
  }
  return prices;
}

}  // namespace

const BuiltInPrices& built_in_prices() {
  static const BuiltInPrices prices = read_built_in_prices();
  return prices;
}

PriceTable read_price_overrides(const ConfigField& field) {
  if (!field.value.is_object()) {
    field.reject(R"(an object of prices by model, such as {"my-model": {"input": 0.5, "output": 2}})");
  }
  PriceTable table;
  for (const auto& [model, rules] : field.value.items()) {
    if (!rules.is_null())
      table.push_back({{ascii_lowercase(trim(model))}, read_price_rules(field.member(model, rules))});
  }
  return most_specific_first(std::move(table));
}

WindowTable read_window_overrides(const ConfigField& field) {
  if (!field.value.is_object()) field.reject(R"(an object of tokens by model, such as {"my-model": 128000})");
  WindowTable table;
  for (const auto& [model, tokens] : field.value.items()) {
    if (!tokens.is_null())
      table.push_back(
          {{ascii_lowercase(trim(model))}, field.member(model, tokens).whole_number({1, INT32_MAX})});
  }
  return most_specific_first(std::move(table));
}

std::optional<std::int64_t> default_context_window(const Settings& settings, const std::string& model) {
  const ModelWindow* window = find_model(settings.context_windows, model);
  if (window == nullptr) window = find_model(built_in_prices().windows, model);
  return window != nullptr ? std::optional(window->tokens) : std::nullopt;
}

Pricer pricer_for(const Settings& settings) {
  return {settings.prices, built_in_prices().table};
}

}  // namespace wi
