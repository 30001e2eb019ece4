#include "session/cost.h"

namespace wi {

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
