#include "session/ids.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>
#include <vector>

namespace wi {

Error session_not_found(std::string_view id) {
  return {ErrorKind::NotFound, "session-not-found", fmt::format("No session has the id \"{}\".", id)};
}

std::optional<std::string> match_id(std::string_view typed, const std::set<std::string_view>& ids) {
  if (typed.empty()) return std::nullopt;
  if (ids.contains(typed)) return std::string(typed);

  std::vector<std::string_view> matches;
  // These match after a first word, such as the "session-" that most of DSH's ids start with.
  std::vector<std::string_view> matches_after_prefix;
  for (const std::string_view id : ids) {
    if (id.starts_with(typed) || id.ends_with(typed)) matches.push_back(id);
    if (id.substr(id.find('-') + 1).starts_with(typed)) matches_after_prefix.push_back(id);
  }
  if (matches.empty()) matches = std::move(matches_after_prefix);
  if (matches.empty()) return std::nullopt;
  if (matches.size() == 1) return std::string(matches.front());

  constexpr std::size_t kMaxListed = 10;
  const std::size_t count = matches.size();
  if (count > kMaxListed) {
    matches.resize(kMaxListed);
    matches.emplace_back("...");
  }
  throw Error(ErrorKind::Conflict, "ambiguous-id",
              fmt::format("\"{}\" fits {} sessions: {}", typed, count, fmt::join(matches, ", ")));
}

std::string complete_id(std::string_view typed, const std::set<std::string_view>& ids) {
  if (std::optional<std::string> id = match_id(typed, ids)) return std::move(*id);
  throw session_not_found(typed);
}

}  // namespace wi
