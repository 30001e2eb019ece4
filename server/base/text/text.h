#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

/// base/text/ works on UTF-8 text that may be malformed or hostile. This header has the general functions,
/// which trim, cut, clean, split and compare. Each other header has one job, such as redaction or Markdown.
namespace wi {

constexpr std::string_view kByteOrderMark = "\uFEFF";

/// Returns what JavaScript's `length` would be for this UTF-8 text.
std::size_t utf16_length(std::string_view text);

/// Converts UTF-16 to UTF-8. An unpaired surrogate is kept, as three bytes that are not valid UTF-8.
std::string from_utf16(std::span<const std::uint16_t> units);

/// Removes white space (JavaScript's `\s`) from both ends.
std::string_view trim(std::string_view text);

/// Returns the first `max_graphemes` of `text`, trimmed and with each run of white space made one space. It
/// adds no ellipsis, and reads no more of the text than it needs.
std::string excerpt(std::string_view text, std::size_t max_graphemes);

/// Returns the whole of `text`, trimmed and with each run of white space made one space.
inline std::string on_one_line(std::string_view text) {
  return excerpt(text, text.size());
}

inline std::optional<std::string> unless_empty(std::string text) {
  return text.empty() ? std::nullopt : std::optional(std::move(text));
}

bool is_valid_utf8(std::string_view bytes);

/// Replaces whatever is not UTF-8 with U+FFFD.
std::string to_valid_utf8(std::string_view bytes);

/// Replaces control characters and direction overrides, which could steer a terminal, with U+FFFD.
std::string printable(std::string_view text);

/// Works like `printable`, but keeps tabs and line ends. CRLF and CR become LF.
std::string printable_lines(std::string_view text);

/// Removes the escape sequences with which a program colours its output, moves the cursor or makes a link.
std::string without_terminal_escapes(std::string_view text);

/// Returns at most `count` bytes from the start of `text`, without splitting a code point.
std::string_view first_bytes(std::string_view text, std::size_t count);

/// Returns how many terminal columns `text` takes.
std::size_t column_count(std::string_view text);

/// Cuts or pads `text` to exactly `columns` terminal columns. A cut text ends in an ellipsis.
std::string fit_to_columns(std::string_view text, std::size_t columns);

/// Returns `text` in lower case, with a space for each NUL. Every character keeps its byte offset, so the few
/// whose lower case has another length stay unchanged.
std::string fold_case(std::string_view text);

/// Works like `text.find(piece)`, but stays fast if the piece starts with a common byte, as in Chinese and
/// JSON.
std::size_t find_fast(std::string_view text, std::string_view piece);

std::string ascii_lowercase(std::string_view text);

/// Returns the parts between separators, leaving out empty ones.
std::vector<std::string_view> split(std::string_view text, char separator);

/// Returns the lines without their "\n". A last line that lacks one is included, unless it is empty.
std::vector<std::string_view> lines_of(std::string_view text);

/// Parses the whole of `text` as a decimal number without a sign.
std::optional<std::size_t> parse_count(std::string_view text);

/// Returns the candidate that takes the fewest edits to reach from `word`, ignoring ASCII case.
std::string_view nearest_word(std::string_view word, const std::vector<std::string_view>& candidates);

/// Orders names as people expect: case and accents are ignored, and numbers compare by value ("a2" < "A10").
/// Ties are broken by the bytes, so the order is total.
bool natural_less(std::string_view left, std::string_view right);

/// True if `text` matches a shell pattern with `*`, `?` and `[a-z]`. Slashes and leading dots are not
/// special.
bool matches_glob(const std::string& text, const std::string& pattern);

}  // namespace wi
