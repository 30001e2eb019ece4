#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace date {
class time_zone;  // NOLINT(readability-identifier-naming)
}

namespace wi {

using Day = std::chrono::sys_days;

std::int64_t milliseconds_now();

/// "2026-03-01", also with slashes, dots or nothing between the parts.
std::optional<Day> parse_day(std::string_view text);
std::string format_day(Day day);

/// Epoch milliseconds of "2026-03-01T14:05:00.250Z", or the same with an offset such as "+08:00".
std::optional<std::int64_t> parse_timestamp(std::string_view text);

/// Says which day a moment falls on. For one thread at a time.
class TimeZone {
 public:
  /// An IANA name in any letter case, or with none the system's zone. Throws `bad-parameter`.
  explicit TimeZone(const std::optional<std::string>& name);

  const std::string& name() const { return name_; }
  Day day_of(std::int64_t milliseconds);

 private:
  std::string name_ = "local";
  const date::time_zone* zone_ = nullptr;
  // Moments come in runs, and clocks change only on a quarter of an hour.
  std::optional<std::int64_t> quarter_hour_;
  std::chrono::seconds offset_{};
};

}  // namespace wi
