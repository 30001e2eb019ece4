#include "session/prices.h"

#include <algorithm>
#include <chrono>
#include <ranges>

#include "base/glob.h"
#include "base/text.h"

namespace wi {

double Rates::dollars_for(const Tokens& tokens) const {
  const auto part = [](std::int64_t count, double rate) { return static_cast<double>(count) * rate; };
  return (part(tokens.uncached_input, input) + part(tokens.cache_read, cache_read) +
          part(tokens.cache_write, cache_write) + part(tokens.output, output)) /
         1e6;
}

bool DailyHours::include(Time time) const {
  const auto minute = std::chrono::milliseconds(time) % std::chrono::days(1) / std::chrono::minutes(1);
  return start <= end ? minute >= start && minute < end : minute >= start || minute < end;
}

const Rates* ModelPrice::rates_at(Time time, std::int64_t prompt_tokens) const {
  const auto last = std::ranges::find_if(rules | std::views::reverse, [&](const PriceRule& rule) {
    return (!rule.from || time >= *rule.from) && (!rule.hours || rule.hours->include(time)) &&
           (!rule.above || prompt_tokens > *rule.above);
  });
  return last == rules.rend() ? nullptr : &last->rates;
}

const ModelPrice* find_price(const PriceTable& table, std::string_view model) {
  const std::string whole = ascii_lowercase(model);
  for (const std::string& name : {whole, whole.substr(whole.rfind('/') + 1)}) {
    // A name such as "opus[1m]" is not the glob that it looks like.
    const auto fits = [&](const std::string& pattern) { return pattern == name || fits_glob(name, pattern); };
    const auto price = std::ranges::find_if(
        table, [&](const ModelPrice& each) { return std::ranges::any_of(each.patterns, fits); });
    if (price != table.end()) return &*price;
  }
  return nullptr;
}

}  // namespace wi
