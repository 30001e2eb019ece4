#include "cli/terminal.h"

#include <fmt/color.h>
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/calendar.h"
#include "base/log.h"
#include "base/process/platform.h"
#include "base/text/text.h"

namespace wi {
namespace {

fmt::text_style style_of(Tone tone) {
  switch (tone) {
    case Tone::Strong: return fmt::emphasis::bold;
    case Tone::Faint: return fmt::emphasis::faint;
    case Tone::Info: return fmt::fg(fmt::terminal_color::blue);
    case Tone::Warning: return fmt::fg(fmt::terminal_color::yellow);
    case Tone::Error: return fmt::fg(fmt::terminal_color::red);
  }
  return {};
}

constexpr std::size_t kLabelColumns = 20;
constexpr std::size_t kValueColumns = 13;
constexpr std::size_t kNoteStart = 2 + kLabelColumns + kValueColumns + 2;

}  // namespace

Terminal Terminal::of_stdout() {
  constexpr std::size_t kMinColumns = 60;
  const std::optional<std::size_t> columns = platform::terminal_columns();
  if (!columns) return {};
  return {std::max(*columns, kMinColumns), is_colour_allowed()};
}

Terminal Terminal::for_table() {
  constexpr std::size_t kPipeColumns = 160;
  return platform::terminal_columns() ? of_stdout() : Terminal{kPipeColumns};
}

bool Terminal::is_colour_allowed() {
  return !platform::variable("NO_COLOR") && platform::variable("TERM") != "dumb";
}

std::string Terminal::paint(Tone tone, std::string_view text) const {
  return has_colour ? fmt::format(style_of(tone), "{}", text) : std::string(text);
}

std::string short_id(std::string_view id) {
  constexpr std::size_t kLongestUncutId = 13;
  constexpr std::size_t kSuffixLength = 8;
  return std::string(
      id.size() <= kLongestUncutId ? id : id.substr(first_bytes(id, id.size() - kSuffixLength).size()));
}

std::string figure_row(std::string_view label, std::string_view value, std::string_view note) {
  return fmt::format("  {}{:>{}}{}{}\n", fit_to_columns(printable(label), kLabelColumns), value,
                     kValueColumns, note.empty() ? "" : "  ", note);
}

std::string fact_line(std::string_view label, std::string_view text) {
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
  if (percent >= 75) return Tone::Error;
  return percent >= 50 ? Tone::Warning : Tone::Info;
}

std::string bar_cells(double percent, int count) {
  const long filled = std::lround(std::clamp(percent, 0.0, 100.0) * count / 100);
  std::string text;
  for (int cell = 0; cell < count; ++cell) text += cell < filled ? "█" : "░";
  return text;
}

std::string percent_bar(double percent, Tone tone, const Terminal& terminal) {
  return fmt::format("{} {:5.1f}%", terminal.paint(tone, bar_cells(percent, 16)), percent);
}

std::string share_bar(std::int64_t count, std::int64_t total, const Terminal& terminal) {
  if (total == 0) return "";
  return percent_bar(100.0 * static_cast<double>(count) / static_cast<double>(total), Tone::Info, terminal);
}

}  // namespace wi
