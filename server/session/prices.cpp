#include "session/prices.h"

#include <algorithm>
#include <ranges>

namespace wi {

void CostParts::add(const CostParts& other) {
  input += other.input;
  cache_read += other.cache_read;
  cache_write += other.cache_write;
  output += other.output;
  web_search += other.web_search;
}

CostParts Rates::cost_of(const Tokens& tokens, std::int64_t hour_cache_writes) const {
  const auto part = [](std::int64_t count, double rate) { return static_cast<double>(count) * rate / 1e6; };
  return {.input = part(tokens.uncached_input, input),
          .cache_read = part(tokens.cache_read, cache_read),
          .cache_write = part(tokens.cache_write - hour_cache_writes, cache_write) +
                         part(hour_cache_writes, cache_write_1h),
          .output = part(tokens.output, output)};
}

Rates Rates::times(double factor) const {
  return {input * factor, output * factor, cache_read * factor, cache_write * factor,
          cache_write_1h * factor};
}

bool DailyHours::contains(Time time) const {
  const auto minute = std::chrono::milliseconds(time) % std::chrono::days(1) / std::chrono::minutes(1);
  return start <= end ? minute >= start && minute < end : minute >= start || minute < end;
}

const PriceRule* ModelPrice::rule_at(Time time, std::int64_t prompt_tokens) const {
  const auto last = std::ranges::find_if(rules | std::views::reverse, [&](const PriceRule& rule) {
    return (!rule.from || time >= *rule.from) && (!rule.until || time < *rule.until) &&
           (!rule.hours || rule.hours->contains(time)) && (!rule.above || prompt_tokens > *rule.above);
  });
  return last == rules.rend() ? nullptr : &*last;
}

std::string_view origin_name(PriceOrigin origin) {
  switch (origin) {
    case PriceOrigin::Config: return "config";
    case PriceOrigin::Entered: return "entered";
    case PriceOrigin::Downloaded: return "downloaded";
    case PriceOrigin::BuiltIn: return "built-in";
    case PriceOrigin::Log: break;
  }
  return "log";
}

std::string_view mode_name(RateMode mode) {
  switch (mode) {
    case RateMode::Fast: return "fast";
    case RateMode::Priority: return "priority";
    case RateMode::Flex: return "flex";
    case RateMode::UsOnly: return "us-only";
    case RateMode::Regional: return "regional";
    case RateMode::Peak: break;
  }
  return "peak";
}

PeakHours::Verdict PeakHours::at(Time time) const {
  using namespace std::chrono;
  const auto contains = [&](const DailyHours& part) { return part.contains(time); };
  if (time < from || std::ranges::none_of(hours, contains)) return Verdict::OffPeak;
  if (time < workdays_only_from) return Verdict::Peak;
  const sys_days day(floor<days>(milliseconds(time) + utc_offset));
  if (weekday(day) == Saturday || weekday(day) == Sunday || holidays.contains(day)) return Verdict::OffPeak;
  return day > sys_days(year(last_year_of_holidays) / December / 31) ? Verdict::PeakUnlessHoliday
                                                                     : Verdict::Peak;
}

}  // namespace wi
