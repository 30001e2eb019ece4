#include "config/price_table.h"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <cmath>
#include <map>
#include <nlohmann/json.hpp>
#include <regex>
#include <utility>

#include "base/calendar.h"
#include "base/text/text.h"

namespace wi {
namespace {

std::string short_text_of(const ConfigField& field) {
  constexpr std::size_t kMaxLength = 40;
  const std::string text = field.value.is_string() ? field.value.get<std::string>() : "";
  return text.size() <= kMaxLength ? std::string(trim(text)) : "";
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
      R"("until", "hours" and "above")";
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
    } else if (key == "until") {
      rule.until = read_date(member);
    } else if (key == "hours") {
      rule.hours = read_hours(member);
    } else if (key == "above") {
      rule.above = member.whole_number({0, INT32_MAX});
    } else if (std::ranges::find(kRateKeys, key) != kRateKeys.end()) {
      rates[key] = read_rate(member);
    } else {
      // An unknown key is an error here, since ignoring it would give a wrong cost.
      const auto nearest = nearest_word(excerpt(name, 60), {"input", "output", "cacheRead", "cacheWrite",
                                                            "from", "until", "hours", "above"});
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

template <typename Row>
std::vector<Row> most_specific_first(std::vector<Row> table) {
  std::ranges::stable_sort(table, std::greater(), [](const Row& row) {
    const std::string& pattern = row.patterns.front();
    return std::pair(pattern.find_first_of("*?") == std::string::npos, pattern.size());
  });
  return table;
}

Json date_json(std::optional<Time> time) {
  if (!time) return nullptr;
  const std::chrono::sys_time<std::chrono::milliseconds> moment{std::chrono::milliseconds(*time)};
  const Day day = std::chrono::floor<std::chrono::days>(moment);
  return format_day(day) + (moment == day ? "" : fmt::format("T{:%T}Z", moment - day));
}

}  // namespace

Time read_date(const ConfigField& field) {
  const std::string text = short_text_of(field);
  if (const std::optional<Time> time = parse_timestamp(text)) return *time;
  const std::optional<Day> day = parse_day(text);
  if (!day) field.reject(R"(a date such as "2026-08-17", or a time such as "2026-08-17T04:00:00Z")");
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

std::vector<PriceRule> read_price_rules(const ConfigField& field) {
  if (!field.value.is_array() || field.value.empty()) return {read_price_rule(field)};
  std::vector<PriceRule> rules;
  for (const nlohmann::json& rule : field.value)
    rules.push_back(read_price_rule({field.file, field.key, rule}));
  return rules;
}

PriceTable read_price_overrides(const ConfigField& field) {
  if (!field.value.is_object()) {
    field.reject(R"(an object of prices by model, such as {"my-model": {"input": 0.5, "output": 2}})");
  }
  PriceTable table;
  for (const auto& [model, rules] : field.value.items()) {
    if (!rules.is_null())
      table.push_back({{ascii_lowercase(trim(model))},
                       read_price_rules(field.member(model, rules)),
                       field.file.string()});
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

Json rates_json(const Rates& rates) {
  // Rounding drops the noise of multiplying.
  const auto rounded = [](double rate) { return std::round(rate * 1e9) / 1e9; };
  return Json::object({
      {"input", rounded(rates.input)},
      {"output", rounded(rates.output)},
      {"cacheRead", rounded(rates.cache_read)},
      {"cacheWrite", rounded(rates.cache_write)},
      {"cacheWrite1h", rounded(rates.cache_write_1h)},
  });
}

Json price_rule_json(const PriceRule& rule) {
  std::optional<std::string> hours;
  if (rule.hours) {
    const auto [start, end] = *rule.hours;
    hours = fmt::format("{:02}:{:02}-{:02}:{:02}", start / 60, start % 60, end / 60, end % 60);
  }
  return rates_json(rule.rates)
      .with({{"from", date_json(rule.from)},
             {"until", date_json(rule.until)},
             {"hours", hours},
             {"above", rule.above}});
}

Json price_table_json(const PriceTable& table) {
  std::map<std::string, std::vector<PriceRule>> by_model;
  for (const ModelPrice& price : table) by_model[price.patterns.front()] = price.rules;
  return Json::object(
      by_model, [](const std::vector<PriceRule>& rules) { return Json::array(rules, price_rule_json); });
}

std::string without_credentials(std::string_view url) {
  const std::size_t scheme_end = url.find("://");
  if (scheme_end == std::string_view::npos) return std::string(url);
  const std::size_t host = scheme_end + 3;
  std::string shown(url.substr(0, url.find_first_of("?#")));
  const std::size_t user_end = shown.rfind('@', shown.find('/', host));
  return user_end == std::string::npos || user_end < host ? shown : shown.erase(host, user_end + 1 - host);
}

}  // namespace wi
