#include "base/text/text.h"

#include <simdjson.h>
#include <utf8proc.h>
#include <uv.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <compare>
#include <cstdint>
#include <cstring>
#include <numeric>
#include <utility>

#include "base/os.h"
#include "base/text/code_point.h"

namespace wi {
namespace {

/// A grapheme can have any number of combining marks, so its size needs a cap. The longest emoji takes 35
/// bytes.
constexpr std::size_t kBytesPerGrapheme = 64;

bool is_white_space(std::int32_t c) {
  if (c < 0x80) return c == ' ' || (c >= '\t' && c <= '\r');
  return c == 0xFEFF || c == 0x2028 || c == 0x2029 || utf8proc_category(c) == UTF8PROC_CATEGORY_ZS;
}

/// Finds grapheme boundaries in code points that hold no CR.
class GraphemeBreaks {
 public:
  bool starts_grapheme(std::int32_t next) {
    const std::int32_t previous = std::exchange(previous_, next);
    if (previous < 0x80 && next < 0x80) {
      state_ = 0;
      return true;
    }
    return utf8proc_grapheme_break_stateful(previous, next, &state_);
  }

 private:
  // It starts as a control character, after which anything starts a grapheme.
  std::int32_t previous_ = 0;
  std::int32_t state_ = 0;
};

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t by_replacing = diagonal + (letter == to[i - 1] ? 0 : 1);
      diagonal = std::exchange(row[i], std::min({by_replacing, row[i] + 1, row[i - 1] + 1}));
    }
  }
  return row.back();
}

bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

/// Removes the digits at the start of `text` and returns them without leading zeros.
std::string_view take_number(std::string_view& text) {
  const auto length = static_cast<std::size_t>(std::ranges::find_if_not(text, is_digit) - text.begin());
  const std::string_view digits = text.substr(0, length);
  text.remove_prefix(length);
  return digits.substr(std::min(digits.find_first_not_of('0'), length));
}

/// Returns `c` in lower case and, if it is a Latin letter, without its accents.
std::int32_t sort_key(std::int32_t c) {
  constexpr std::int32_t kEndOfLatin = 0x250;
  if (c < 0x80) return lowercase(static_cast<char>(c));
  if (c >= kEndOfLatin) return utf8proc_tolower(c);
  std::array<std::int32_t, 4> parts{c};
  utf8proc_decompose_char(c, parts.data(), parts.size(), UTF8PROC_DECOMPOSE, nullptr);
  return utf8proc_tolower(parts.front());
}

std::strong_ordering compare_naturally(std::string_view left, std::string_view right) {
  auto order = std::strong_ordering::equal;
  while (std::is_eq(order) && !left.empty() && !right.empty()) {
    if (is_digit(left.front()) && is_digit(right.front())) {
      const std::string_view a = take_number(left);
      const std::string_view b = take_number(right);
      order = a.size() == b.size() ? a <=> b : a.size() <=> b.size();
    } else {
      order = sort_key(take_code_point(left).value) <=> sort_key(take_code_point(right).value);
    }
  }
  return std::is_eq(order) ? left.size() <=> right.size() : order;
}

}  // namespace

std::size_t utf16_length(std::string_view text) {
  std::size_t units = 0;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    const bool starts_code_point = (byte & 0xC0U) != 0x80U;
    const bool needs_pair = byte >= 0xF0U;
    units += static_cast<unsigned>(starts_code_point) + static_cast<unsigned>(needs_pair);
  }
  return units;
}

std::string_view trim(std::string_view text) {
  for (std::string_view rest = text; !rest.empty() && is_white_space(take_code_point(rest).value);)
    text = rest;
  while (!text.empty()) {
    const std::string_view before_last = first_bytes(text, text.size() - 1);
    std::string_view last = text.substr(before_last.size());
    if (!is_white_space(take_code_point(last).value) || !last.empty()) break;
    text = before_last;
  }
  return text;
}

std::string excerpt(std::string_view text, std::size_t max_graphemes) {
  std::string kept;
  GraphemeBreaks breaks;
  std::size_t graphemes = 0;
  const auto keep = [&](CodePoint next) {
    if (breaks.starts_grapheme(next.value)) ++graphemes;
    if (graphemes > max_graphemes || kept.size() >= max_graphemes * kBytesPerGrapheme) return false;
    kept += next.utf8;
    return true;
  };

  const auto is_visible_ascii = [](auto value) { return value > ' ' && value <= '~'; };
  bool space_is_due = false;
  while (!text.empty()) {
    const CodePoint next = take_code_point(text);
    if (is_white_space(next.value)) {
      space_is_due = !kept.empty();
      continue;
    }
    if (std::exchange(space_is_due, false) && !keep({' ', " "})) break;
    if (!keep(next)) break;
    if (!is_visible_ascii(next.value)) continue;
    // Each further such character is a grapheme of its own, so the rest of the word is taken at once.
    const std::size_t byte_limit = max_graphemes * kBytesPerGrapheme;
    const std::string_view room =
        text.substr(0, std::min(max_graphemes - graphemes, byte_limit - kept.size()));
    const auto length =
        static_cast<std::size_t>(std::ranges::find_if_not(room, is_visible_ascii) - room.begin());
    kept.append(room, 0, length);
    graphemes += length;
    text.remove_prefix(length);
  }
  return kept;
}

bool is_valid_utf8(std::string_view bytes) {
  return simdjson::validate_utf8(bytes);
}

std::string to_valid_utf8(std::string_view bytes) {
  std::string text;
  while (!bytes.empty()) text += take_code_point(bytes).utf8;
  return text;
}

std::string printable(std::string_view text) {
  std::string safe;
  while (!text.empty()) {
    const auto is_plain = [](char byte) { return byte >= ' ' && byte <= '~'; };
    const auto plain = static_cast<std::size_t>(std::ranges::find_if_not(text, is_plain) - text.begin());
    safe += text.substr(0, plain);
    text.remove_prefix(plain);
    if (text.empty()) break;
    const auto [c, utf8] = take_code_point(text);
    const bool overrides_direction = (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);
    safe += overrides_direction || utf8proc_category(c) == UTF8PROC_CATEGORY_CC ? kReplacementUtf8 : utf8;
  }
  return safe;
}

std::string printable_lines(std::string_view text) {
  std::string safe;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of("\t\n\r"), text.size());
    safe += printable(text.substr(0, end));
    text.remove_prefix(text.substr(end).starts_with("\r\n") ? end + 1 : end);
    if (text.empty()) break;
    safe += text.front() == '\t' ? '\t' : '\n';
    text.remove_prefix(1);
  }
  return safe;
}

std::string without_terminal_escapes(std::string_view text) {
  const auto skip_range = [&](char first, char last) {
    while (!text.empty() && text.front() >= first && text.front() <= last) text.remove_prefix(1);
  };
  std::string plain;
  for (std::size_t escape = text.find('\x1B'); escape != std::string_view::npos; escape = text.find('\x1B')) {
    plain += text.substr(0, escape);
    text.remove_prefix(escape + 1);
    if (text.starts_with(']')) {
      // A title or a link runs up to a bell or to the next escape. A line end bounds one that was cut off.
      text.remove_prefix(std::min(text.find_first_of("\a\x1B\n"), text.size()));
      if (text.starts_with('\a')) text.remove_prefix(1);
      continue;
    }
    if (text.starts_with('[')) {
      text.remove_prefix(1);
      skip_range('0', '?');
    }
    skip_range(' ', '/');
    if (!text.empty() && text.front() >= '0' && text.front() <= '~') text.remove_prefix(1);
  }
  return plain.append(text);
}

std::string_view first_bytes(std::string_view text, std::size_t count) {
  const auto continues = [&](std::size_t i) {
    return (static_cast<unsigned char>(text[i]) & 0xC0U) == 0x80U;
  };
  while (count > 0 && count < text.size() && continues(count)) --count;
  return text.substr(0, count);
}

std::size_t column_count(std::string_view text) {
  GraphemeBreaks breaks;
  std::size_t columns = 0;
  while (!text.empty()) {
    const std::int32_t next = take_code_point(text).value;
    if (breaks.starts_grapheme(next)) columns += static_cast<std::size_t>(utf8proc_charwidth(next));
  }
  return columns;
}

std::string fit_to_columns(std::string_view text, std::size_t columns) {
  std::string fitted;
  GraphemeBreaks breaks;
  std::size_t used = 0;
  std::size_t bytes_before_ellipsis = 0;
  std::size_t used_before_ellipsis = 0;
  while (!text.empty()) {
    const CodePoint next = take_code_point(text);
    if (breaks.starts_grapheme(next.value)) {
      if (used < columns) {
        bytes_before_ellipsis = fitted.size();
        used_before_ellipsis = used;
      }
      used += static_cast<std::size_t>(utf8proc_charwidth(next.value));
    }
    if (used > columns) {
      fitted.resize(bytes_before_ellipsis);
      fitted += "…";
      used = used_before_ellipsis + 1;
      break;
    }
    fitted += next.utf8;
  }
  return fitted.append(columns - std::min(used, columns), ' ');
}

std::string fold_case(std::string_view text) {
  std::string folded(text);
  std::ranges::transform(folded, folded.begin(), [](char c) { return c == '\0' ? ' ' : lowercase(c); });
  // The first byte decides. E3 to E9 start Chinese, Japanese and Korean characters, which have no case.
  const auto may_have_case = [](char c) {
    const auto byte = static_cast<unsigned char>(c);
    return byte >= 0xC2 && (byte < 0xE3 || byte > 0xE9);
  };
  for (auto next = folded.begin();
       (next = std::find_if(next, folded.end(), may_have_case)) != folded.end();) {
    std::string_view rest(next, folded.end());
    const std::size_t before = rest.size();
    // Some letters have two lower-case forms, which going through upper case makes one.
    const std::int32_t lower = utf8proc_tolower(utf8proc_toupper(take_code_point(rest).value));
    std::array<utf8proc_uint8_t, 4> bytes{};
    const auto length = static_cast<std::ptrdiff_t>(before - rest.size());
    if (utf8proc_encode_char(lower, bytes.data()) == length) std::copy_n(bytes.begin(), length, next);
    next += length;
  }
  return folded;
}

std::size_t find_fast(std::string_view text, std::string_view piece) {
  if (text.empty()) return piece.empty() ? 0 : std::string_view::npos;
  // A long piece could match in part at every position, which only the system's search does in linear time.
  constexpr std::size_t kLongestShortPiece = 64;
  if (piece.empty() || piece.size() > kLongestShortPiece) return os::find_bytes(text, piece);

  // This compares the piece's first and last bytes at 16 positions at once.
  using Block = char __attribute__((vector_size(16)));
  const auto block_at = [&](std::size_t offset) {
    Block block;
    std::memcpy(&block, text.data() + offset, sizeof block);
    return block;
  };
  std::size_t start = 0;
  for (; start + piece.size() + sizeof(Block) <= text.size(); start += sizeof(Block)) {
    const auto candidates =
        (block_at(start) == piece.front()) & (block_at(start + piece.size() - 1) == piece.back());
    if (const auto halves = std::bit_cast<std::array<std::uint64_t, 2>>(candidates);
        (halves[0] | halves[1]) == 0)
      continue;
    for (std::size_t offset = 0; offset < sizeof(Block); ++offset) {
      if (candidates[offset] != 0 && text.substr(start + offset).starts_with(piece)) return start + offset;
    }
  }
  return text.find(piece, start);
}

std::string from_utf16(std::span<const std::uint16_t> units) {
  std::string text(3 * units.size(), '\0');
  char* buffer = text.data();
  std::size_t length = text.size();
  uv_utf16_to_wtf8(units.data(), std::ssize(units), &buffer, &length);
  text.resize(length);
  return text;
}

std::string ascii_lowercase(std::string_view text) {
  std::string lower(text);
  std::ranges::transform(lower, lower.begin(), lowercase);
  return lower;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find(separator, start), text.size());
    if (end > start) parts.push_back(text.substr(start, end - start));
    start = end + 1;
  }
  return parts;
}

std::vector<std::string_view> lines_of(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty())
    text.remove_prefix(std::min(lines.emplace_back(text.substr(0, text.find('\n'))).size() + 1, text.size()));
  return lines;
}

std::optional<std::size_t> parse_count(std::string_view text) {
  std::size_t count = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), count);
  if (error != std::errc() || end != text.data() + text.size()) return std::nullopt;
  return count;
}

std::string_view nearest_word(std::string_view word, const std::vector<std::string_view>& candidates) {
  return std::ranges::min(candidates, {}, [lower = ascii_lowercase(word)](std::string_view candidate) {
    return edit_distance(lower, ascii_lowercase(candidate));
  });
}

bool natural_less(std::string_view left, std::string_view right) {
  const auto order = compare_naturally(left, right);
  return std::is_eq(order) ? left < right : std::is_lt(order);
}

}  // namespace wi
