#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>

#include "session/calls.h"
#include "session/pricer.h"

namespace wi {

/// The summed tokens and cost of some calls, with a count of those that have no price.
struct Bill {
  std::int64_t calls = 0;
  std::int64_t unpriced_calls = 0;
  double priced_dollars = 0;
  Tokens tokens;

  /// Returns nothing if there are calls and none has a price, since an unknown cost is not zero.
  std::optional<double> dollars() const;
  void add(const Tokens& call_tokens, std::optional<double> call_dollars);
  void add(const Bill& other);
};

/// The cost of one session's calls, split by origin, purpose, model and entry.
struct CostReport {
  /// The calls that a fork copied. Of the bills below, only `by_entry` includes them.
  Bill inherited;
  Bill own;
  Bill prompted;
  Bill unprompted;
  Bill compaction;
  std::map<std::string, Bill> by_model;
  std::map<std::int64_t, Bill> by_entry;
};

CostReport report_cost(std::span<const ModelCall> calls, std::int64_t inherited_count, Pricer& pricer);

}  // namespace wi
