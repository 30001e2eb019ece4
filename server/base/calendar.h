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

/// In the system's zone. `format` is that of `strftime`.
std::string format_local_time(std::int64_t milliseconds, const char* format);
/// "2026-03-01", "2026-03-01 14:05" and "2026-03-01 14:05:09".
std::string local_day(std::int64_t milliseconds);
std::string local_time(std::int64_t milliseconds);
std::string local_time_to_second(std::int64_t milliseconds);
/// Reads either of the first two.
std::optional<std::int64_t> parse_local_time(const std::string& text);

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
