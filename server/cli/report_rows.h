#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "cli/terminal.h"

/// The pieces that a report's lines are made of.
namespace wi::cli {

constexpr std::string_view kUnknown = "–";

/// A label, a figure and perhaps a note, each in its column. The label may come from a log; the note is
/// printed as it is.
std::string row(std::string_view label, std::string_view value, std::string_view note = "");

/// A label and any text, or a dash for none.
std::string fact(std::string_view label, std::string_view text);

/// 0 is unknown.
std::string time_or_dash(Time time);

void log_warnings(const std::vector<Warning>& warnings);

/// Text from a log, cut to the room that is left after a row's figure.
std::string note_from_log(std::string_view text, const Terminal& terminal);

Tone tone_of_pressure(double percent);

/// "██░░░"
std::string cells(double percent, int count);
/// "████░░░░  20.0%"
std::string bar(double percent, Tone tone, const Terminal& terminal);
/// As a bar. Empty if `total` is 0.
std::string share_of(std::int64_t count, std::int64_t total, const Terminal& terminal);

}  // namespace wi::cli
