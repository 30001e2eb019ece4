#include "config/json_with_comments.h"

#include <algorithm>

namespace wi {
namespace {

/// Returns the length of the comment that starts `text`, or 0. An unclosed comment may be the typo, so it
/// does not count as one.
std::size_t comment_length(std::string_view text) {
  if (text.starts_with("//")) return std::min(text.find('\n'), text.size());
  const std::size_t end = text.starts_with("/*") ? text.find("*/", 2) : std::string_view::npos;
  return end == std::string_view::npos ? 0 : end + 2;
}

/// Returns the length of the string that starts `text`, or 0. An unclosed string ends with its line.
std::size_t string_length(std::string_view text) {
  if (!text.starts_with('"') && !text.starts_with('\'')) return 0;
  std::size_t at = 1;
  while (at < text.size() && text[at] != text.front() && text[at] != '\n') at += text[at] == '\\' ? 2U : 1U;
  return at + 1;
}

/// Two slashes after "http:" are more likely part of a URL that has lost its quotes than a comment.
bool is_after_scheme(std::string_view before) {
  return before.ends_with("http:") || before.ends_with("https:");
}

}  // namespace

std::string without_comments(std::string_view text) {
  std::string kept;
  while (!text.empty()) {
    const std::size_t comment = is_after_scheme(kept) ? 0 : comment_length(text);
    const std::string_view piece = text.substr(0, std::max<std::size_t>({comment, string_length(text), 1}));
    kept += comment > 0 ? " " : piece;
    text.remove_prefix(piece.size());
  }
  return kept;
}

std::string without_trailing_commas(std::string_view text) {
  std::string kept(text);
  std::size_t comma = std::string::npos;
  bool follows_value = false;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t comment = comment_length(text.substr(at));
    const char first = text[at];
    if (comment == 0 && std::string_view(" \t\r\n").find(first) == std::string_view::npos) {
      if ((first == '}' || first == ']') && comma != std::string::npos) kept[comma] = ' ';
      comma = first == ',' && follows_value ? at : std::string::npos;
      follows_value = std::string_view("{[,:").find(first) == std::string_view::npos;
    }
    at += std::max<std::size_t>({comment, string_length(text.substr(at)), 1});
  }
  return kept;
}

}  // namespace wi
