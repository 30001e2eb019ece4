#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "session/event.h"

namespace wi {

struct Forecast {
  std::int64_t turns_left = 0;  ///< Whole turns that fit before the agent compacts.
  std::int64_t tokens_per_turn = 0;
  std::int64_t turns_measured = 0;
  std::int64_t compacts_at = 0;
};

/// Measures how much recent turns have added to the prompt. `projected` is always the next request's size.
struct ForecastFold {
  std::optional<std::int64_t> compacts_at;
  std::optional<std::int64_t> size_at_turn_start;  ///< Empty if this turn's growth will say nothing.
  std::vector<std::int64_t> recent_growth;

  void apply(const Event& event, std::optional<std::int64_t> projected);
  /// Empty with too few turns to go on, or no known window.
  std::optional<Forecast> forecast(std::optional<std::int64_t> projected) const;

 private:
  void measure_turn(std::optional<std::int64_t> projected);
};

}  // namespace wi
