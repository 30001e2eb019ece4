#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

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

}  // namespace wi
