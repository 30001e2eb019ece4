#include "config/partial_config.h"

#include <algorithm>
#include <system_error>

#include "base/limits.h"
#include "base/process/platform.h"
#include "base/text/text.h"
#include "config/json_with_comments.h"

namespace wi {
namespace {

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
