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

constexpr std::size_t kMaxSessions = 8;
constexpr std::size_t kFingerprintDigits = 10;

/// Each session has five values: its fingerprint and its four counters.
std::vector<Stamp::SavedSession> sessions_in(const std::vector<std::string_view>& values) {
  const auto count = [&](std::size_t index) {
    return static_cast<std::int64_t>(
        std::min<std::size_t>(parse_count(values[index]).value_or(0), INT32_MAX));
  };
  std::vector<Stamp::SavedSession> saved;
  for (std::size_t at = 0; at + 5 <= values.size(); at += 5) {
    if (!values[at].empty())
      saved.push_back(
          {std::string(values[at]), {count(at + 1), count(at + 2), count(at + 3), count(at + 4)}});
  }
  return saved;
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
  const std::vector<SavedSession> saved = sessions_in(values);
  sessions.insert(sessions.begin(), saved.begin(), saved.end());
  for (const std::string_view fingerprint : split(fields["lines"], ',')) lines.emplace_back(fingerprint);
  is_ordered = fields["ordered"] == "1";
  for (std::string_view pairs = fields["owners"]; pairs.size() >= 2 * kFingerprintDigits;
       pairs.remove_prefix(2 * kFingerprintDigits))
    owners.emplace(pairs.substr(0, kFingerprintDigits), pairs.substr(kFingerprintDigits, kFingerprintDigits));
  return true;
}

std::string Stamp::line() const {
  std::string others;
  for (const auto& [session, counters] : sessions | std::views::drop(1)) {
    others +=
        fmt::format("{}{},{},{},{},{}", others.empty() ? " others=" : ",", session, counters.finished_todos,
                    counters.calls_at_full, counters.calls_at_archive, counters.archived_context);
  }
  // The pairs have no separator, so that release 0.1 still takes the line for a stamp.
  if (!owners.empty()) others += " owners=";
  for (const auto& [line, owner] : owners) others += line + owner;
  const auto& [session, counters] = sessions.front();
  return fmt::format(
      "<!-- workspace-inspector session={} todos={} full={} archive={} pressed={}{} ordered=1 lines={} -->",
      session, counters.finished_todos, counters.calls_at_full, counters.calls_at_archive,
      counters.archived_context, others, fmt::join(lines, ","));
}

SaveCounters Stamp::counters_of(std::string_view session_id) const {
  const auto found = std::ranges::find(sessions, fingerprint_of(session_id), &SavedSession::session);
  return found == sessions.end() ? SaveCounters{} : found->counters;
}

void Stamp::set_counters(std::string_view session_id, const SaveCounters& counters) {
  const std::string session = fingerprint_of(session_id);
  std::erase_if(sessions, [&](const SavedSession& each) { return each.session == session; });
  sessions.insert(sessions.begin(), {session, counters});
  sessions.resize(std::min(sessions.size(), kMaxSessions));
}

std::string fingerprint_of(std::string_view text) {
  constexpr std::uint64_t kFortyBits = (std::uint64_t{1} << 40) - 1;
  std::string folded = fold_case(on_one_line(text));
  std::erase(folded, ' ');
  const std::uint64_t hash = stable_hash(folded);
  return fmt::format("{:010x}", (hash ^ (hash >> 40)) & kFortyBits);
}

}  // namespace wi::checkpoints
