#include "session/prices.h"

#include <algorithm>
#include <chrono>
#include <ranges>

#include "base/glob.h"
#include "base/text.h"

namespace wi {

double Rates::dollars_for(const Tokens& tokens, std::int64_t hour_cache_writes) const {
  const auto part = [](std::int64_t count, double rate) { return static_cast<double>(count) * rate; };
  return (part(tokens.uncached_input, input) + part(tokens.cache_read, cache_read) +
          part(tokens.cache_write - hour_cache_writes, cache_write) +
          part(hour_cache_writes, cache_write_1h) + part(tokens.output, output)) /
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

template <typename Row>
const Row* find_model(const std::vector<Row>& table, std::string_view model) {
  const std::string whole = ascii_lowercase(model);
  for (const std::string& name : {whole, whole.substr(whole.rfind('/') + 1)}) {
    // A name such as "opus[1m]" is not the glob that it looks like.
    const auto fits = [&](const std::string& pattern) { return pattern == name || fits_glob(name, pattern); };
    const auto row = std::ranges::find_if(
        table, [&](const Row& each) { return std::ranges::any_of(each.patterns, fits); });
    if (row != table.end()) return &*row;
  }
  return nullptr;
}

template const ModelPrice* find_model(const PriceTable&, std::string_view);
template const ModelWindow* find_model(const WindowTable&, std::string_view);

}  // namespace wi
