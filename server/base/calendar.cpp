#include "base/calendar.h"

#include <date/tz.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <ctime>
#include <iomanip>
#include <ranges>
#include <sstream>
#include <utility>

#include "base/error.h"
#include "base/os.h"
#include "base/text/text.h"

namespace wi {
namespace {

using std::chrono::seconds;

/// Returns -1 unless the `length` characters at `start` are all digits.
int number_at(std::string_view text, std::size_t start, std::size_t length) {
  if (start + length > text.size()) return -1;
  return static_cast<int>(parse_count(text.substr(start, length)).value_or(SIZE_MAX));
}

std::optional<Day> day_from(int year, int month, int day) {
  const auto date = std::chrono::year(year) / month / day;
  return std::min({year, month, day}) >= 0 && date.ok() ? std::optional(Day(date)) : std::nullopt;
}

seconds local_offset_at(std::time_t moment) {
  const std::optional<std::tm> local = os::local_time(moment);
  if (!local) return {};
  const Day day = std::chrono::year(local->tm_year + 1900) / (local->tm_mon + 1) / local->tm_mday;
  return day.time_since_epoch() + std::chrono::hours(local->tm_hour) + std::chrono::minutes(local->tm_min) +
         seconds(local->tm_sec - moment);
}

/// Parses "+08:00", "-0530" or "utc+8". A plus that is not escaped in a URL arrives as a space or not at all.
std::optional<std::chrono::minutes> parse_utc_offset(std::string_view text) {
  if (text.starts_with("utc") || text.starts_with("gmt")) text.remove_prefix(3);
  const int sign = text.starts_with('-') ? -1 : 1;
  if (text.find_first_of("+- ") == 0) text.remove_prefix(1);
  std::string digits(text);
  if (digits.size() > 3 && digits[digits.size() - 3] == ':') digits.erase(digits.size() - 3, 1);
  const std::optional<std::size_t> number = digits.size() <= 4 ? parse_count(digits) : std::nullopt;
  if (!number) return std::nullopt;
  const int clock = static_cast<int>(*number) * (digits.size() <= 2 ? 100 : 1);
  if (clock / 100 > 14 || clock % 100 > 59) return std::nullopt;
  return std::chrono::minutes(sign * ((clock / 100 * 60) + (clock % 100)));
}

}  // namespace

std::int64_t milliseconds_now() {
  return std::chrono::system_clock::now().time_since_epoch() / std::chrono::milliseconds(1);
}

std::optional<Day> parse_day(std::string_view text) {
  if (text.size() == 8 && parse_count(text)) {
    return day_from(number_at(text, 0, 4), number_at(text, 4, 2), number_at(text, 6, 2));
  }
  if (text.size() < 8 || std::string_view("-/.").find(text[4]) == std::string_view::npos) return std::nullopt;
  const std::vector<std::string_view> parts = split(text, text[4]);
  if (parts.size() != 3 || parts[1].size() > 2 || parts[2].size() > 2) return std::nullopt;
  return day_from(number_at(text, 0, 4), number_at(parts[1], 0, parts[1].size()),
                  number_at(parts[2], 0, parts[2].size()));
}

std::string format_day(Day day) {
  const std::chrono::year_month_day date(day);
  return fmt::format("{:04}-{:02}-{:02}", static_cast<int>(date.year()), static_cast<unsigned>(date.month()),
                     static_cast<unsigned>(date.day()));
}

// The fields are read by position. Every log line has a timestamp, and parsing it with a stream would take
// longer than the rest of the line.
std::optional<std::int64_t> parse_timestamp(std::string_view text) {
  const std::optional<Day> day =
      day_from(number_at(text, 0, 4), number_at(text, 5, 2), number_at(text, 8, 2));
  const int hour = number_at(text, 11, 2);
  int minute = number_at(text, 14, 2);
  const int second = number_at(text, 17, 2);
  if (!day || std::min({hour, minute, second}) < 0) return std::nullopt;

  const std::size_t zone = std::min(text.find_first_of("Z+-", 19), text.size());
  std::string fraction(text.substr(19, zone - 19));
  fraction.resize(4, '0');
  if (number_at(text, zone + 1, 2) >= 0) {
    const std::size_t minutes_at = zone + (text.substr(zone + 3).starts_with(':') ? 4 : 3);
    const int offset = (number_at(text, zone + 1, 2) * 60) + std::max(0, number_at(text, minutes_at, 2));
    minute -= text[zone] == '+' ? offset : -offset;
  }
  const auto moment = *day + std::chrono::hours(hour) + std::chrono::minutes(minute) + seconds(second);
  const std::int64_t milliseconds =
      (moment.time_since_epoch().count() * 1000) + std::max(0, number_at(fraction, 1, 3));
  return milliseconds >= 0 ? std::optional(milliseconds) : std::nullopt;
}

std::string format_local_time(std::int64_t milliseconds, const char* format) {
  const std::optional<std::tm> local = os::local_time(milliseconds / 1000);
  std::array<char, 64> text{};
  return {text.data(), local ? std::strftime(text.data(), text.size(), format, &*local) : 0};
}

std::string local_day(std::int64_t milliseconds) {
  return format_local_time(milliseconds, "%Y-%m-%d");
}

std::string local_time(std::int64_t milliseconds) {
  return format_local_time(milliseconds, "%Y-%m-%d %H:%M");
}

std::string local_time_to_second(std::int64_t milliseconds) {
  return format_local_time(milliseconds, "%Y-%m-%d %H:%M:%S");
}

std::optional<std::int64_t> parse_local_time(const std::string& text) {
  std::tm local{.tm_isdst = -1};
  std::istringstream stream(text);
  if (!(stream >> std::get_time(&local, "%Y-%m-%d"))) return std::nullopt;
  stream.ignore(1) >> std::get_time(&local, " %H:%M");
  return std::int64_t{std::mktime(&local)} * 1000;
}

TimeZone::TimeZone(const std::optional<std::string>& name) {
  const std::string wanted = ascii_lowercase(trim(name.value_or(name_)));
  if (wanted == name_) return;
  if (const std::optional<std::chrono::minutes> offset = parse_utc_offset(wanted)) {
    const auto minutes = std::abs(offset->count());
    name_ = fmt::format("{}{:02}:{:02}", offset->count() < 0 ? '-' : '+', minutes / 60, minutes % 60);
    offset_ = *offset;
    has_fixed_offset_ = true;
    return;
  }
  os::locate_time_zones();
  for (const date::time_zone& zone : date::get_tzdb().zones) {
    if (ascii_lowercase(zone.name()) == wanted) zone_ = &zone;
  }
  if (zone_ == nullptr) {
    throw Error(
        ErrorKind::BadInput, "bad-parameter",
        fmt::format(
            R"("{}" is no time zone. Give a name such as Asia/Shanghai or UTC, or an offset such as +08:00.)",
            excerpt(*name, 60)));
  }
  name_ = zone_->name();
}

std::chrono::sys_seconds TimeZone::clock_time_of(std::int64_t milliseconds) {
  constexpr std::int64_t kEndOfYear9999 = 253402214400;
  const std::time_t moment = std::clamp<std::int64_t>(milliseconds / 1000, 0, kEndOfYear9999);
  if (!has_fixed_offset_ && std::exchange(quarter_hour_, moment / 900) != moment / 900) {
    offset_ = zone_ != nullptr ? zone_->get_info(date::sys_seconds(seconds(moment))).offset
                               : local_offset_at(moment);
  }
  return std::chrono::sys_seconds(seconds(moment) + offset_);
}

// The search is by minutes, since a change of the clocks can skip midnight or repeat it.
std::int64_t TimeZone::start_of(Day day) {
  constexpr std::int64_t kMinute = 60'000;
  constexpr std::int64_t kMaxOffsetMinutes = std::int64_t{15} * 60;
  const std::int64_t midnight_in_utc = std::chrono::minutes(day.time_since_epoch()).count();
  const auto minutes =
      std::views::iota(midnight_in_utc - kMaxOffsetMinutes, midnight_in_utc + kMaxOffsetMinutes);
  return *std::ranges::partition_point(minutes, [&](std::int64_t minute) {
    return day_of(minute * kMinute) < day;
  }) * kMinute;
}

}  // namespace wi
