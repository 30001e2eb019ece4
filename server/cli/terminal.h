#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "session/event.h"

namespace wi {

enum class Tone : std::uint8_t { Strong, Faint, Info, Warning, Error };

struct Terminal {
  std::size_t columns = 100;
  bool has_colour = false;

  /// Describes stdout. It has no colour if it is a pipe, or if NO_COLOR is set.
  static Terminal of_stdout();
  /// Describes stdout for a table, which gets more columns in a pipe than other text does.
  static Terminal for_table();
  static bool is_colour_allowed();

  std::string paint(Tone tone, std::string_view text) const;
};

/// Returns the end of an id, which commands accept in its place. The start would not do, since in some
/// agents' ids it is only a time.
std::string short_id(std::string_view id);

/// This is printed in place of a value that is not known.
constexpr std::string_view kUnknown = "–";

/// Returns a line with a label, a figure and perhaps a note, each in its column. The label may come from a
/// log, but the note is printed as it is.
std::string figure_row(std::string_view label, std::string_view value, std::string_view note = "");

/// Returns a line with a label and any text, or a dash if the text is empty.
std::string fact_line(std::string_view label, std::string_view text);

/// Returns the local time, or a dash for 0, which stands for an unknown time.
std::string time_or_dash(Time time);

void log_warnings(const std::vector<Warning>& warnings);

/// Makes a note for `figure_row` of text from a log, cut to the width that is left after the figure.
std::string note_from_log(std::string_view text, const Terminal& terminal);

/// Returns the tone for a context window that is this full.
Tone tone_of_pressure(double percent);

/// Returns a bar of `count` cells, such as "██░░░".
std::string bar_cells(double percent, int count);
/// Returns a bar with its percentage, such as "████░░░░  20.0%".
std::string percent_bar(double percent, Tone tone, const Terminal& terminal);
/// Returns a `percent_bar` of the share that `count` has of `total`, or an empty string if `total` is 0.
std::string share_bar(std::int64_t count, std::int64_t total, const Terminal& terminal);

}  // namespace wi
