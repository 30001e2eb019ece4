#include "session/cost.h"

namespace wi {

const Rates* Pricer::rates_for(const ModelCall& call) {
  if (call.model.empty()) return nullptr;
  auto known = found_.find(call.model);
  if (known == found_.end()) {
    const Found found{find_price(overrides_, call.model), find_price(built_in_, call.model)};
    known = found_.emplace(call.model, found).first;
  }
  // An override may hold only from some date on.
  for (const ModelPrice* price : {known->second.overriding, known->second.built_in}) {
    const Rates* rates = price != nullptr ? price->rates_at(call.time, call.tokens.prompt()) : nullptr;
    if (rates != nullptr) return rates;
  }
  return nullptr;
}

std::optional<double> Pricer::dollars_for(const ModelCall& call) {
  const Rates* const rates = rates_for(call);
  return rates != nullptr ? std::optional(rates->dollars_for(call.tokens)) : std::nullopt;
}

std::optional<double> Bill::dollars() const {
  return calls > 0 && unpriced_calls == calls ? std::nullopt : std::optional(priced_dollars);
}

void Bill::add(const ModelCall& call, std::optional<double> call_dollars) {
  add({1, call_dollars ? 0 : 1, call_dollars.value_or(0), call.tokens});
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
    if (call.purpose == CallPurpose::Prompted) report.by_entry[call.place.entry].add(call, dollars);
    if (call.index < inherited_count) {
      report.inherited.add(call, dollars);
      continue;
    }
    report.own.add(call, dollars);
    report.by_model[call.model].add(call, dollars);
    switch (call.purpose) {
      case CallPurpose::Prompted: report.prompted.add(call, dollars); break;
      case CallPurpose::Unprompted: report.unprompted.add(call, dollars); break;
      case CallPurpose::Compaction: report.compaction.add(call, dollars); break;
    }
  }
  return report;
}

}  // namespace wi
