#include "config/partial_config.h"

#include <algorithm>
#include <system_error>

#include "base/limits.h"
#include "base/process/platform.h"
#include "base/text/text.h"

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

/// Returns the text after each `"key":`, even if its quotes or its colon are missing.
std::vector<std::string_view> values_of_key(std::string_view text, std::string_view key) {
  const std::string lower = ascii_lowercase(text);
  std::vector<std::string_view> values;
  for (std::size_t at = lower.find(key); at != std::string::npos; at = lower.find(key, at + 1)) {
    std::string_view rest = text.substr(at + key.size());
    if (rest.starts_with('"') || rest.starts_with('\'')) rest.remove_prefix(1);
    rest = trim(rest);
    if (rest.starts_with(':') || rest.starts_with('=')) values.push_back(trim(rest.substr(1)));
    if (rest.starts_with('[') || rest.starts_with('{')) values.push_back(rest);
  }
  return values;
}

bool seems_to_be_rules(std::string_view value) {
  const bool is_empty_list = value.starts_with('[') && trim(value.substr(1)).starts_with(']');
  return !value.starts_with("null") && !is_empty_list;
}

}  // namespace

SettingOverrides read_partial_config(const Path& file, const std::string& error_message) {
  std::string text;
  try {
    text = InputFile(file).read_at(0, limits::kConfigBytes);
  } catch (const std::system_error&) {
    return {};
  }
  std::erase(text, '\0');  // This makes ASCII text that was saved as UTF-16 readable.
  text = without_comments(text);

  SettingOverrides overrides;
  if (std::ranges::any_of(values_of_key(text, "breakpoints"), seems_to_be_rules))
    overrides.breakpoints = BreakpointSettings{.unreadable_rules_reason = error_message + '.'};
  for (const std::string_view folder : values_of_key(text, "statedir")) {
    if (!folder.starts_with('"')) continue;
    overrides.state_dir =
        platform::absolute_path(folder.substr(1, folder.find('"', 1) - 1), file.parent_path());
  }
  return overrides;
}

}  // namespace wi
