#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>

#include "session/calls.h"
#include "session/prices.h"

namespace wi {

/// Prices calls, looking each model up once. For one thread at a time.
class Pricer {
 public:
  /// Both tables must outlive it.
  Pricer(const PriceTable& overrides, const PriceTable& built_in)
      : overrides_(overrides), built_in_(built_in) {}

  /// Null if the model is unpriced.
  const Rates* rates_for(const std::string& model, Time time, std::int64_t prompt_tokens);
  const Rates* rates_for(const ModelCall& call) {
    return rates_for(call.model, call.time, call.tokens.prompt());
  }
  std::optional<double> dollars_for(const std::string& model, Time time, const Tokens& tokens,
                                    std::int64_t hour_cache_writes);
  std::optional<double> dollars_for(const ModelCall& call) {
    return dollars_for(call.model, call.time, call.tokens, call.hour_cache_writes);
  }

 private:
  struct Found {
    const ModelPrice* overriding;
    const ModelPrice* built_in;
  };

  const PriceTable& overrides_;
  const PriceTable& built_in_;
  std::map<std::string, Found> found_;
};

/// A sum of calls, which knows what it had to leave out.
struct Bill {
  std::int64_t calls = 0;
  std::int64_t unpriced_calls = 0;
  double priced_dollars = 0;
  Tokens tokens;

  /// Empty when no call has a price, since unknown is not free.
  std::optional<double> dollars() const;
  void add(const Tokens& call_tokens, std::optional<double> call_dollars);
  void add(const Bill& other);
};

/// One session's calls, split four ways.
struct CostReport {
  Bill inherited;  ///< What a fork copied. It is in nothing below but `by_entry`.
  Bill own;
  Bill prompted;
  Bill unprompted;
  Bill compaction;
  std::map<std::string, Bill> by_model;
  std::map<std::int64_t, Bill> by_entry;
};

CostReport report_cost(std::span<const ModelCall> calls, std::int64_t inherited_count, Pricer& pricer);

}  // namespace wi
