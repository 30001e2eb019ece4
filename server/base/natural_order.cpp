#include "base/natural_order.h"

#include <algorithm>
#include <array>
#include <compare>

#include "base/code_point.h"

namespace wi {
namespace {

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

/// Without case and, for a Latin letter, without its accents.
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

bool natural_less(std::string_view left, std::string_view right) {
  const auto order = compare_naturally(left, right);
  return std::is_eq(order) ? left < right : std::is_lt(order);
}

}  // namespace wi
