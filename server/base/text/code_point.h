#pragma once

#include <utf8proc.h>

#include <cstddef>
#include <cstdint>
#include <string_view>

/// These functions are inline because excerpts and sorting call them for every character.
namespace wi {

constexpr std::int32_t kReplacement = 0xFFFD;
constexpr std::string_view kReplacementUtf8 = "\uFFFD";

struct CodePoint {
  std::int32_t value;
  std::string_view utf8;
};

/// Removes the first code point from `text`, which must not be empty. A stray byte reads as U+FFFD.
inline CodePoint take_code_point(std::string_view& text) {
  CodePoint taken{static_cast<unsigned char>(text.front()), text.substr(0, 1)};
  std::size_t length = 1;
  if (taken.value >= 0x80) {
    const auto read = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                       static_cast<utf8proc_ssize_t>(text.size()), &taken.value);
    if (read > 0) {
      length = static_cast<std::size_t>(read);
      taken.utf8 = text.substr(0, length);
    } else {
      taken = {kReplacement, kReplacementUtf8};
    }
  }
  text.remove_prefix(length);
  return taken;
}

inline bool is_letter_or_digit(CodePoint point) {
  const utf8proc_category_t category = utf8proc_category(point.value);
  return (category >= UTF8PROC_CATEGORY_LU && category <= UTF8PROC_CATEGORY_LO) ||
         category == UTF8PROC_CATEGORY_ND;
}

/// Changes ASCII letters only.
inline char lowercase(char c) {
  return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

}  // namespace wi
