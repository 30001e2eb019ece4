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

  /// No colour in a pipe, or when NO_COLOR is set.
  static Terminal of_stdout();
  /// The same, but a pipe is wider.
  static Terminal for_table();
  static bool is_colour_allowed();

  std::string paint(Tone tone, std::string_view text) const;
};

/// The end of an id, which commands take in its place. The start of some agents' ids is only a time.
std::string short_id(std::string_view id);

/// The pieces that a report's lines are made of.

constexpr std::string_view kUnknown = "–";

/// A label, a figure and perhaps a note, each in its column. The label may come from a log; the note is
/// printed as it is.
std::string figure_row(std::string_view label, std::string_view value, std::string_view note = "");

/// A label and any text, or a dash for none.
std::string fact_line(std::string_view label, std::string_view text);

/// 0 is unknown.
std::string time_or_dash(Time time);

void log_warnings(const std::vector<Warning>& warnings);

/// Text from a log, cut to the room that is left after a row's figure.
std::string note_from_log(std::string_view text, const Terminal& terminal);

Tone tone_of_pressure(double percent);

/// "██░░░"
std::string bar_cells(double percent, int count);
/// "████░░░░  20.0%"
std::string percent_bar(double percent, Tone tone, const Terminal& terminal);
/// As a bar. Empty if `total` is 0.
std::string share_of(std::int64_t count, std::int64_t total, const Terminal& terminal);

}  // namespace wi
