#include "agents/dsh/file_names.h"

#include <algorithm>
#include <charconv>
#include <vector>

#include "base/text/text.h"
#include "session/tokens.h"

namespace wi::dsh {

std::optional<std::int64_t> format_version_of(std::string_view file_name) {
  const auto remove_suffix = [&](std::string_view suffix) {
    const bool is_there = file_name.ends_with(suffix);
    if (is_there) file_name.remove_suffix(suffix.size());
    return is_there;
  };
  remove_suffix(".zstd");
  if (!remove_suffix(".jsonl")) return std::nullopt;
  if (file_name == "session") return 0;

  constexpr std::string_view kVersioned = "session.v";
  if (!file_name.starts_with(kVersioned)) return std::nullopt;
  const std::string_view digits = file_name.substr(kVersioned.size());
  const std::optional<std::size_t> version = parse_count(digits);
  if (!version || digits.starts_with('0')) return std::nullopt;
  return static_cast<std::int64_t>(std::min<std::size_t>(*version, kMaxCount));
}

std::string unescape_id(std::string_view folder_name) {
  constexpr std::size_t kEscapeLength = 5;
  std::vector<std::uint16_t> units;
  for (std::string_view rest = folder_name; !rest.empty();) {
    // DSH writes only ASCII names, so this one is not escaped.
    if (static_cast<unsigned char>(rest.front()) >= 0x80) return std::string(folder_name);
    std::uint16_t unit = 0;
    const bool is_escape = rest.front() == '~' && rest.size() >= kEscapeLength &&
                           std::from_chars(rest.data() + 1, rest.data() + kEscapeLength, unit, 16).ptr ==
                               rest.data() + kEscapeLength;
    units.push_back(is_escape ? unit : static_cast<std::uint16_t>(rest.front()));
    rest.remove_prefix(is_escape ? kEscapeLength : 1);
  }
  return from_utf16(units);
}

}  // namespace wi::dsh
