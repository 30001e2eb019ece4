#include "features/checkpoints/stamp.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <ranges>

#include "base/hash.h"
#include "base/text/text.h"

namespace wi::checkpoints {
namespace {

constexpr std::size_t kMostSavers = 8;

/// Five values for each: the session, and its marks.
std::vector<Stamp::Saver> savers_in(const std::vector<std::string_view>& values) {
  const auto count = [&](std::size_t index) {
    return static_cast<std::int64_t>(
        std::min<std::size_t>(parse_count(values[index]).value_or(0), INT32_MAX));
  };
  std::vector<Stamp::Saver> savers;
  for (std::size_t at = 0; at + 5 <= values.size(); at += 5) {
    if (!values[at].empty())
      savers.push_back(
          {std::string(values[at]), {count(at + 1), count(at + 2), count(at + 3), count(at + 4)}});
  }
  return savers;
}

}  // namespace

bool Stamp::read(std::string_view line) {
  constexpr std::string_view kStart = "<!-- workspace-inspector ";
  constexpr std::string_view kEnd = "-->";
  if (!trim(line).starts_with("<!--")) return false;
  const std::string text = ascii_lowercase(on_one_line(line));
  if (!text.starts_with(kStart) || !text.ends_with(kEnd)) return false;

  std::map<std::string_view, std::string_view> fields;
  for (const std::string_view field :
       split(std::string_view(text).substr(kStart.size(), text.size() - kStart.size() - kEnd.size()), ' ')) {
    const std::size_t equals = field.find('=');
    if (equals == std::string_view::npos) return false;
    const std::string_view key = field.substr(0, equals);
    const std::string_view value = field.substr(equals + 1);
    const bool is_list = key == "others" || key == "lines";
    if (value.find_first_not_of(is_list ? "0123456789abcdef," : "0123456789abcdef") != std::string_view::npos)
      return false;
    fields[key] = value;
  }
  if (!fields.contains("lines")) return false;

  std::vector<std::string_view> values{fields["session"], fields["todos"], fields["full"], fields["archive"],
                                       fields["pressed"]};
  for (const std::string_view value : split(fields["others"], ',')) values.push_back(value);
  const std::vector<Saver> savers = savers_in(values);
  sessions.insert(sessions.begin(), savers.begin(), savers.end());
  for (const std::string_view fingerprint : split(fields["lines"], ',')) lines.emplace(fingerprint);
  return true;
}

std::string Stamp::line() const {
  std::string others;
  for (const auto& [session, marks] : sessions | std::views::drop(1)) {
    others +=
        fmt::format("{}{},{},{},{},{}", others.empty() ? " others=" : ",", session, marks.finished_todos,
                    marks.calls_at_full, marks.calls_at_archive, marks.pressed_context);
  }
  const auto& [session, marks] = sessions.front();
  return fmt::format(
      "<!-- workspace-inspector session={} todos={} full={} archive={} pressed={}{} lines={} -->", session,
      marks.finished_todos, marks.calls_at_full, marks.calls_at_archive, marks.pressed_context, others,
      fmt::join(lines, ","));
}

Marks Stamp::marks_of(std::string_view session_id) const {
  const auto found = std::ranges::find(sessions, fingerprint_of(session_id), &Saver::session);
  return found == sessions.end() ? Marks{} : found->marks;
}

void Stamp::set_marks(std::string_view session_id, const Marks& marks) {
  const std::string session = fingerprint_of(session_id);
  std::erase_if(sessions, [&](const Saver& each) { return each.session == session; });
  sessions.insert(sessions.begin(), {session, marks});
  sessions.resize(std::min(sessions.size(), kMostSavers));
}

std::string fingerprint_of(std::string_view text) {
  constexpr std::uint64_t kFortyBits = (std::uint64_t{1} << 40) - 1;
  std::string folded = fold_case(on_one_line(text));
  std::erase(folded, ' ');
  const std::uint64_t hash = stable_hash(folded);
  return fmt::format("{:010x}", (hash ^ (hash >> 40)) & kFortyBits);
}

}  // namespace wi::checkpoints
