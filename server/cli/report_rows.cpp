#include "cli/report_rows.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/calendar.h"
#include "base/log.h"
#include "base/text.h"

namespace wi::cli {
namespace {

constexpr std::size_t kLabelColumns = 20;
constexpr std::size_t kValueColumns = 13;
constexpr std::size_t kNoteStart = 2 + kLabelColumns + kValueColumns + 2;

}  // namespace

std::string row(std::string_view label, std::string_view value, std::string_view note) {
  return fmt::format("  {}{:>{}}{}{}\n", fit_to_columns(printable(label), kLabelColumns), value,
                     kValueColumns, note.empty() ? "" : "  ", note);
}

std::string fact(std::string_view label, std::string_view text) {
  return printable(fmt::format("{:<14}{}", label, text.empty() ? kUnknown : text)) + '\n';
}

std::string time_or_dash(Time time) {
  return time == 0 ? std::string(kUnknown) : local_time(time);
}

void log_warnings(const std::vector<Warning>& warnings) {
  for (const Warning& warning : warnings) log::warning(warning.message);
}

std::string note_from_log(std::string_view text, const Terminal& terminal) {
  if (text.empty()) return "";
  return terminal.paint(Tone::Faint, trim(fit_to_columns(printable(text), terminal.columns - kNoteStart)));
}

Tone tone_of_pressure(double percent) {
  if (percent >= 75) return Tone::Alarm;
  return percent >= 50 ? Tone::Caution : Tone::Calm;
}

std::string cells(double percent, int count) {
  const long filled = std::lround(std::clamp(percent, 0.0, 100.0) * count / 100);
  std::string text;
  for (int cell = 0; cell < count; ++cell) text += cell < filled ? "█" : "░";
  return text;
}

std::string bar(double percent, Tone tone, const Terminal& terminal) {
  return fmt::format("{} {:5.1f}%", terminal.paint(tone, cells(percent, 16)), percent);
}

std::string share_of(std::int64_t count, std::int64_t total, const Terminal& terminal) {
  if (total == 0) return "";
  return bar(100.0 * static_cast<double>(count) / static_cast<double>(total), Tone::Calm, terminal);
}

}  // namespace wi::cli
