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

/// Prices in US dollars for a million tokens.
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

/// A part of each day, in minutes after midnight UTC. It runs past midnight if it ends before it starts.
struct DailyHours {
  int start = 0;
  int end = 0;

  bool contains(Time time) const;
  bool operator==(const DailyHours&) const = default;
};

/// Gives the rates that apply when all of its conditions hold.
struct PriceRule {
  Rates rates;
  std::optional<Time> from;
  std::optional<DailyHours> hours;
  /// The rule applies, to the whole call, if the prompt has more tokens than this.
  std::optional<std::int64_t> above;

  bool operator==(const PriceRule&) const = default;
};

struct ModelPrice {
  std::vector<std::string> patterns;  ///< Each pattern is a name or a glob, in lower case.
  std::vector<PriceRule> rules;       ///< The last rule that applies wins.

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

/// Returns the first row that matches `model`, ignoring case, or else the first that matches it without a
/// prefix such as "deepseek/". Returns null if there is none.
template <typename Row>
const Row* find_model(const std::vector<Row>& table, std::string_view model);

/// Prices calls, and looks each model up only once. It is not thread-safe.
class Pricer {
 public:
  /// Both tables must outlive the pricer.
  Pricer(const PriceTable& overrides, const PriceTable& built_in)
      : overrides_(overrides), built_in_(built_in) {}

  /// Returns null if the model has no price.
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
  struct CachedPrices {
    const ModelPrice* overriding;
    const ModelPrice* built_in;
  };

  const PriceTable& overrides_;
  const PriceTable& built_in_;
  std::map<std::string, CachedPrices> prices_by_model_;
};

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
