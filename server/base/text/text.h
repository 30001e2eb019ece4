#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace wi {

constexpr std::string_view kByteOrderMark = "\uFEFF";

/// What JavaScript's `length` gives for this UTF-8 text.
std::size_t utf16_length(std::string_view text);

/// An unpaired surrogate is kept, as three bytes that are not UTF-8.
std::string from_utf16(std::span<const std::uint16_t> units);

/// Without white space (JavaScript's `\s`) at either end.
std::string_view trim(std::string_view text);

/// The first `max_graphemes` of `text`, trimmed and with each run of white space made
/// one space. Nothing is added. Reads no further than it needs, however long the text.
std::string excerpt(std::string_view text, std::size_t max_graphemes);

/// As `excerpt`, but uncut.
inline std::string on_one_line(std::string_view text) {
  return excerpt(text, text.size());
}

inline std::optional<std::string> unless_empty(std::string text) {
  return text.empty() ? std::nullopt : std::optional(std::move(text));
}

bool is_valid_utf8(std::string_view bytes);

/// `bytes` with U+FFFD in place of whatever is not UTF-8.
std::string to_valid_utf8(std::string_view bytes);

/// `text` with U+FFFD in place of whatever could steer a terminal: controls and direction overrides.
std::string printable(std::string_view text);

/// As `printable`, but tabs and line ends stay. CRLF becomes LF.
std::string printable_lines(std::string_view text);

/// At most `count` bytes from the start of UTF-8 `text`, without a part of a code point.
std::string_view first_bytes(std::string_view text, std::size_t count);

std::size_t column_count(std::string_view text);

/// `text` cut or padded to exactly `columns` terminal columns. A cut ends in an ellipsis.
std::string fit_to_columns(std::string_view text, std::size_t columns);

/// In lower case, and with a space for each NUL. Every character stays at its byte, so the few whose lower
/// case is of another length stay as they are.
std::string fold_case(std::string_view text);

/// As `text.find(piece)`, which is slow where the piece starts with a common byte, as Chinese and JSON do.
std::size_t find_fast(std::string_view text, std::string_view piece);

std::string ascii_lowercase(std::string_view text);

/// The parts between separators, empty ones left out.
std::vector<std::string_view> split(std::string_view text, char separator);

/// Without their "\n". A last one that lacks it counts, unless it is empty.
std::vector<std::string_view> lines_of(std::string_view text);

/// The whole of `text` as a decimal number without a sign.
std::optional<std::size_t> parse_count(std::string_view text);

/// The candidate that takes the fewest edits to reach from `word`, ignoring ASCII case.
std::string_view nearest_word(std::string_view word, const std::vector<std::string_view>& candidates);

/// The order that people expect of names: case and accents are ignored, and numbers compare by value ("a2" <
/// "A10"). Names that are alike in that way are ordered by their bytes, so the order is total.
bool natural_less(std::string_view left, std::string_view right);

}  // namespace wi
