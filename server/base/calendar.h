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

/// Parses "2026-03-01", also with slashes, dots or nothing between the parts.
std::optional<Day> parse_day(std::string_view text);
std::string format_day(Day day);

/// Returns the epoch milliseconds of "2026-03-01T14:05:00.250Z". An offset such as "+08:00" may replace the
/// Z.
std::optional<std::int64_t> parse_timestamp(std::string_view text);

/// Formats a time in the system's time zone. `format` is a `strftime` format.
std::string format_local_time(std::int64_t milliseconds, const char* format);
/// These three return "2026-03-01", "2026-03-01 14:05" and "2026-03-01 14:05:09", in the system's time zone.
std::string local_day(std::int64_t milliseconds);
std::string local_time(std::int64_t milliseconds);
std::string local_time_to_second(std::int64_t milliseconds);
/// Parses "2026-03-01" or "2026-03-01 14:05" in the system's time zone, and returns epoch milliseconds.
std::optional<std::int64_t> parse_local_time(const std::string& text);

/// Says which day a moment falls on. It is not thread-safe.
class TimeZone {
 public:
  /// Takes an IANA name in any letter case, an offset such as "+08:00" or "UTC+8", or nothing for the
  /// system's zone. Throws `bad-parameter`.
  explicit TimeZone(const std::optional<std::string>& name);

  const std::string& name() const { return name_; }
  /// Returns what the zone's clocks show at that moment, as if it were a time in UTC.
  std::chrono::sys_seconds clock_time_of(std::int64_t milliseconds);
  Day day_of(std::int64_t milliseconds) {
    return std::chrono::floor<std::chrono::days>(clock_time_of(milliseconds));
  }
  /// Returns the epoch milliseconds at which `day` begins.
  std::int64_t start_of(Day day);

 private:
  std::string name_ = "local";
  const date::time_zone* zone_ = nullptr;
  bool has_fixed_offset_ = false;
  // The last offset is cached, since successive moments lie close together and clocks change only on a
  // quarter of an hour.
  std::optional<std::int64_t> quarter_hour_;
  std::chrono::seconds offset_{};
};

}  // namespace wi
