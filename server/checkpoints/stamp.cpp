#include "checkpoints/stamp.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>

#include "base/stable_hash.h"
#include "base/text.h"

namespace wi::checkpoints {

bool Stamp::read(std::string_view line) {
  constexpr std::string_view kStart = "<!-- workspace-inspector ";
  constexpr std::string_view kEnd = "-->";
  if (!trim(line).starts_with("<!--")) return false;
  const std::string text = ascii_lowercase(excerpt(line, line.size()));
  if (!text.starts_with(kStart) || !text.ends_with(kEnd)) return false;

  std::map<std::string_view, std::string_view> fields;
  for (const std::string_view field :
       split(std::string_view(text).substr(kStart.size(), text.size() - kStart.size() - kEnd.size()), ' ')) {
    const std::size_t equals = field.find('=');
    if (equals == std::string_view::npos ||
        field.find_first_not_of("0123456789abcdef,", equals + 1) != std::string_view::npos)
      return false;
    fields[field.substr(0, equals)] = field.substr(equals + 1);
  }
  if (!fields.contains("lines")) return false;

  const auto count = [&](std::string_view key) {
    return static_cast<std::int64_t>(std::min<std::size_t>(parse_count(fields[key]).value_or(0), INT32_MAX));
  };
  session = fields["session"];
  marks = {count("todos"), count("full"), count("archive"), count("pressed")};
  for (const std::string_view fingerprint : split(fields["lines"], ',')) lines.emplace(fingerprint);
  return true;
}

std::string Stamp::line() const {
  return fmt::format(
      "<!-- workspace-inspector session={} todos={} full={} archive={} pressed={} lines={} -->", session,
      marks.finished_todos, marks.calls_at_full, marks.calls_at_archive, marks.pressed_context,
      fmt::join(lines, ","));
}

std::string fingerprint_of(std::string_view text) {
  constexpr std::uint64_t kFortyBits = (std::uint64_t{1} << 40) - 1;
  std::string folded = fold_case(excerpt(text, text.size()));
  std::erase(folded, ' ');
  const std::uint64_t hash = stable_hash(folded);
  return fmt::format("{:010x}", (hash ^ (hash >> 40)) & kFortyBits);
}

}  // namespace wi::checkpoints
