#pragma once

#include <algorithm>
#include <optional>

#include "session/event.h"

namespace wi::plan_limits {

/// A limit or a budget is near once this many percent of it are used.
constexpr double kNearPercent = 80;

/// Extends the average pace of a period so far to the rest of it.
struct Pace {
  Time start = 0;
  Time end = 0;
  Time now = 0;
  double used_percent = 0;

  double percent_at_end() const {
    return used_percent * static_cast<double>(end - now + elapsed()) / static_cast<double>(elapsed());
  }

  /// Returns nothing if all is used already, or if it lasts until the period ends.
  std::optional<Time> runs_out_at() const {
    if (used_percent >= 100 || percent_at_end() <= 100) return std::nullopt;
    return now + static_cast<Time>(static_cast<double>(elapsed()) * (100 - used_percent) / used_percent);
  }

 private:
  /// A period's first minutes say little, so they count as a twenty-fourth of it.
  Time elapsed() const { return std::max(now - start, (end - start) / 24); }
};

}  // namespace wi::plan_limits
