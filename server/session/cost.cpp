#include "session/cost.h"

namespace wi {

const Rates* Pricer::rates_for(const std::string& model, Time time, std::int64_t prompt_tokens) {
  if (model.empty()) return nullptr;
  auto known = found_.find(model);
  if (known == found_.end()) {
    const Found found{find_model(overrides_, model), find_model(built_in_, model)};
    known = found_.emplace(model, found).first;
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
      case CallPurpose::Aside: report.unprompted.add(call.tokens, dollars); break;
      case CallPurpose::Compaction: report.compaction.add(call.tokens, dollars); break;
    }
  }
  return report;
}

}  // namespace wi
