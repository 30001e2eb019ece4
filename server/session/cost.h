#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "session/calls.h"
#include "session/event.h"

namespace wi {

/// US dollars for a million tokens.
struct Rates {
  double input = 0;
  double output = 0;
  double cache_read = 0;
  double cache_write = 0;
  double cache_write_1h = 0;

  /// `hour_cache_writes` are a part of the cache writes in `tokens`.
  double dollars_for(const Tokens& tokens, std::int64_t hour_cache_writes = 0) const;
  bool operator==(const Rates&) const = default;
};

/// Part of each day, in minutes after midnight UTC. It runs past midnight if it ends before it starts.
struct DailyHours {
  int start = 0;
  int end = 0;

  bool include(Time time) const;
  bool operator==(const DailyHours&) const = default;
};

/// Rates that hold when all of the conditions do.
struct PriceRule {
  Rates rates;
  std::optional<Time> from;
  std::optional<DailyHours> hours;
  std::optional<std::int64_t> above;  ///< The prompt has more tokens than this. The whole call is repriced.

  bool operator==(const PriceRule&) const = default;
};

struct ModelPrice {
  std::vector<std::string> patterns;  ///< Names or globs, in lower case.
  std::vector<PriceRule> rules;       ///< The last that holds wins.

  const Rates* rates_at(Time time, std::int64_t prompt_tokens) const;
  bool operator==(const ModelPrice&) const = default;
};

using PriceTable = std::vector<ModelPrice>;

struct ModelWindow {
  std::vector<std::string> patterns;
  std::int64_t tokens = 0;

  bool operator==(const ModelWindow&) const = default;
};

using WindowTable = std::vector<ModelWindow>;

/// The first row that fits `model`, in any case, or else fits it without a prefix such as "deepseek/".
template <typename Row>
const Row* find_model(const std::vector<Row>& table, std::string_view model);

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
