#include "session/tool_outcome.h"

#include <algorithm>
#include <array>

#include "base/hash.h"
#include "base/text/text.h"

namespace wi {
namespace {

/// Of a long output, only this many bytes at each end are looked at.
constexpr std::size_t kEndBytes = 8192;

/// Agents put lines that start like these around a command's own output.
constexpr auto kWrapperLines = std::to_array<std::string_view>(
    {"Chunk ID:", "Wall time", "Original token count:", "Process exited with code", "Exit code",
     "Output:", "[stderr]", "[exit code:", "Script completed", "Script failed", "Traceback (most recent"});

bool is_digit(char each) {
  return each >= '0' && each <= '9';
}

std::string both_ends_of(std::string_view text) {
  if (text.size() <= 2 * kEndBytes) return std::string(text);
  const std::string_view start = text.substr(0, kEndBytes);
  const std::string_view end = text.substr(text.size() - kEndBytes);
  // Only whole lines are kept, since a duration of another length moves the cut.
  return std::string(start.substr(0, start.rfind('\n')))
      .append(end.substr(std::min(end.find('\n'), end.size())));
}

/// `number` is a run of digits, dots and colons, between `before` and `after`.
bool is_time(std::string_view before, std::string_view number, std::string_view after) {
  if (number.size() >= 8 && number[2] == ':' && number[5] == ':') return true;
  if (after.starts_with(' ')) after.remove_prefix(1);
  const std::string_view unit = after.substr(0, after.find_first_not_of("abcdefghijklmnopqrstuvwxyz"));
  const bool has_unit = unit == "ms" || unit == "s" || unit == "sec" || unit == "secs" || unit == "seconds" ||
                        after.starts_with("µs");
  return has_unit || before.ends_with("duration_ms ") || before.ends_with("duration_ms: ");
}

void append_without_times(std::string_view line, std::string& kept) {
  for (std::size_t at = 0; at < line.size();) {
    if (!is_digit(line[at])) {
      kept += line[at++];
      continue;
    }
    const std::string_view number = line.substr(at, line.find_first_not_of("0123456789.:", at) - at);
    if (!is_time(line.substr(0, at), number, line.substr(at + number.size()))) kept += number;
    at += number.size();
  }
  kept += '\n';
}

}  // namespace

bool is_output_wrapper(std::string_view line) {
  return std::ranges::any_of(kWrapperLines, [&](std::string_view start) { return line.starts_with(start); });
}

Digest outcome_digest(const event::ToolReturned& returned) {
  // Most of a log is long results of calls that succeeded, and those rarely hold a time.
  constexpr std::size_t kShortBytes = 1024;
  if (!returned.has_failed() && returned.text.size() > kShortBytes)
    return returned.item ? returned.item->digest : quick_hash(returned.text);

  const std::string ends = both_ends_of(returned.text);
  std::string kept = std::to_string(returned.exit_code.value_or(0));
  for (const std::string_view line : lines_of(ends)) {
    if (!is_output_wrapper(line)) append_without_times(line, kept);
  }
  return quick_hash(kept);
}

std::string error_line_of(std::string_view output) {
  constexpr std::size_t kGraphemes = 200;
  constexpr auto kTellingWords =
      std::to_array<std::string_view>({"error", "fail", "not found", "no such", "denied", "cannot",
                                       "timed out", "killed", "exception", "fatal"});
  const std::string ends = without_terminal_escapes(both_ends_of(output));
  std::string_view chosen;
  for (const std::string_view each : lines_of(ends)) {
    std::string_view line = trim(each);
    constexpr std::string_view kTag = "<tool_use_error>";
    if (line.starts_with(kTag)) line = line.substr(0, line.find("</tool_use_error>")).substr(kTag.size());
    if (line.empty() || is_output_wrapper(line)) continue;
    const std::string lower = ascii_lowercase(first_bytes(line, 400));
    const auto has = [&](std::string_view word) { return lower.find(word) != std::string::npos; };
    if (std::ranges::any_of(kTellingWords, has)) return excerpt(line, kGraphemes);
    if (chosen.empty()) chosen = line;
  }
  return excerpt(chosen, kGraphemes);
}

}  // namespace wi
