#include "session/cost.h"

#include <algorithm>
#include <chrono>
#include <ranges>

#include "base/text/text.h"

namespace wi {

double Rates::dollars_for(const Tokens& tokens, std::int64_t hour_cache_writes) const {
  const auto part = [](std::int64_t count, double rate) { return static_cast<double>(count) * rate; };
  return (part(tokens.uncached_input, input) + part(tokens.cache_read, cache_read) +
          part(tokens.cache_write - hour_cache_writes, cache_write) +
          part(hour_cache_writes, cache_write_1h) + part(tokens.output, output)) /
         1e6;
}

bool DailyHours::contains(Time time) const {
  const auto minute = std::chrono::milliseconds(time) % std::chrono::days(1) / std::chrono::minutes(1);
  return start <= end ? minute >= start && minute < end : minute >= start || minute < end;
}

const Rates* ModelPrice::rates_at(Time time, std::int64_t prompt_tokens) const {
  const auto last = std::ranges::find_if(rules | std::views::reverse, [&](const PriceRule& rule) {
    return (!rule.from || time >= *rule.from) && (!rule.hours || rule.hours->contains(time)) &&
           (!rule.above || prompt_tokens > *rule.above);
  });
  return last == rules.rend() ? nullptr : &last->rates;
}

template <typename Row>
const Row* find_model(const std::vector<Row>& table, std::string_view model) {
  const std::string whole = ascii_lowercase(model);
  for (const std::string& name : {whole, whole.substr(whole.rfind('/') + 1)}) {
    // A name such as "opus[1m]" is not the glob that it looks like.
    const auto matches = [&](const std::string& pattern) {
      return pattern == name || matches_glob(name, pattern);
    };
    const auto row = std::ranges::find_if(
        table, [&](const Row& each) { return std::ranges::any_of(each.patterns, matches); });
    if (row != table.end()) return &*row;
  }
  return nullptr;
}

template const ModelPrice* find_model(const PriceTable&, std::string_view);
template const ModelWindow* find_model(const WindowTable&, std::string_view);

const Rates* Pricer::rates_for(const std::string& model, Time time, std::int64_t prompt_tokens) {
  if (model.empty()) return nullptr;
  auto known = prices_by_model_.find(model);
  if (known == prices_by_model_.end()) {
    const CachedPrices found{find_model(overrides_, model), find_model(built_in_, model)};
    known = prices_by_model_.emplace(model, found).first;
  }
  // An override may hold only from some date on.
  for (const ModelPrice* price : {known->second.overriding, known->second.built_in}) {
    const Rates* rates = price != nullptr ? price->rates_at(time, prompt_tokens) : nullptr;
    if (rates != nullptr) return rates;
  }
  return nullptr;
}

std::optional<double> Pricer::dollars_for(const std::string& model, Time time, const Tokens& tokens,
                                          std::int64_t hour_cache_writes) {
  const Rates* const rates = rates_for(model, time, tokens.prompt());
  return rates != nullptr ? std::optional(rates->dollars_for(tokens, hour_cache_writes)) : std::nullopt;
}

std::optional<double> Bill::dollars() const {
  return calls > 0 && unpriced_calls == calls ? std::nullopt : std::optional(priced_dollars);
}

void Bill::add(const Tokens& call_tokens, std::optional<double> call_dollars) {
  add({1, call_dollars ? 0 : 1, call_dollars.value_or(0), call_tokens});
}

void Bill::add(const Bill& other) {
  calls += other.calls;
  unpriced_calls += other.unpriced_calls;
  priced_dollars += other.priced_dollars;
  tokens = tokens + other.tokens;
}

CostReport report_cost(std::span<const ModelCall> calls, std::int64_t inherited_count, Pricer& pricer) {
  CostReport report;
  for (const ModelCall& call : calls) {
    const std::optional<double> dollars = pricer.dollars_for(call);
    if (call.purpose == CallPurpose::Prompted) report.by_entry[call.place.entry].add(call.tokens, dollars);
    if (call.index < inherited_count) {
      report.inherited.add(call.tokens, dollars);
      continue;
    }
    report.own.add(call.tokens, dollars);
    report.by_model[call.model].add(call.tokens, dollars);
    switch (call.purpose) {
      case CallPurpose::Prompted: report.prompted.add(call.tokens, dollars); break;
      case CallPurpose::Unprompted:
      case CallPurpose::InlineSubagent: report.unprompted.add(call.tokens, dollars); break;
      case CallPurpose::Compaction: report.compaction.add(call.tokens, dollars); break;
    }
  }
  return report;
}

}  // namespace wi
