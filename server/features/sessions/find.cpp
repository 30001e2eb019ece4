#include "features/sessions/find.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <vector>

#include "agents/common/tool_arguments.h"
#include "app/session_lookup.h"
#include "base/limits.h"
#include "base/text/search_query.h"
#include "base/text/text.h"
#include "features/sessions/entries.h"
#include "history/replay/full_entries.h"

namespace wi::sessions {
namespace {

struct PartMatch {
  std::size_t index = 0;
  std::size_t count = 0;
  bool has_every_term = true;
};

/// Returns a part's text as a reader sees it, without colour codes or the escapes of JSON.
std::string findable_text(const EntryPart& part) {
  const std::string arguments = part.use ? texts_in_arguments(part.arguments.text) + '\n' : "";
  return fold_case(without_terminal_escapes(arguments) + without_terminal_escapes(part.text.text));
}

std::size_t count_of_term(std::string_view term, std::string_view text) {
  std::size_t count = 0;
  for (std::size_t at = find_fast(text, term); at != std::string_view::npos; at = find_fast(text, term)) {
    text.remove_prefix(at + term.size());
    ++count;
  }
  return count;
}

/// Returns the parts that have every term. If there are none, but the entry as a whole has every term, it
/// returns the parts that have any.
std::vector<PartMatch> matches_in(const FullEntry& entry, const std::set<std::string>& terms) {
  std::vector<PartMatch> matches;
  std::set<std::string_view> seen;
  for (std::size_t index = 0; index < entry.parts.size(); ++index) {
    const std::string text = findable_text(entry.parts[index]);
    PartMatch match{index};
    for (const std::string& term : terms) {
      const std::size_t count = count_of_term(term, text);
      match.count += count;
      match.has_every_term = match.has_every_term && count > 0;
      if (count > 0) seen.insert(term);
    }
    if (match.count > 0) matches.push_back(match);
  }
  if (seen.size() < terms.size()) return {};
  if (std::ranges::any_of(matches, &PartMatch::has_every_term))
    std::erase_if(matches, [](const PartMatch& match) { return !match.has_every_term; });
  return matches;
}

std::set<std::string> terms_in(const Parameters& parameters) {
  const std::string typed = parameters.text("q").value_or("");
  const std::vector<std::string> words = SearchQuery(typed).words();
  if (words.empty() || trim(typed).empty() || typed.size() > limits::kQueryBytes)
    throw bad_parameter("q", fmt::format("some text, of at most {} bytes", limits::kQueryBytes), typed);
  if (parameters.flag("words", false)) return {words.begin(), words.end()};
  return {fold_case(trim(typed))};
}

}  // namespace

Json matches_json(const Session& session, const Parameters& parameters) {
  const std::set<std::string> terms = terms_in(parameters);
  const Page page = parameters.page();
  require_readable(session);
  std::vector<Json> listed;
  std::size_t total = 0;
  read_full_entries(*session.agent, session.log, session.summary.undone_lines, [&](const FullEntry& entry) {
    for (const PartMatch& match : matches_in(entry, terms)) {
      if (total++ < page.offset || listed.size() >= page.limit) continue;
      const EntryPart& part = entry.parts[match.index];
      listed.push_back(Json::object({{"place", part_place_json(part)},
                                     {"part", match.index},
                                     {"kind", part_kind_name(part.kind)},
                                     {"count", match.count}}));
    }
  });
  return Json::object({{"matches", Json::array(listed)}, {"total", total}});
}

}  // namespace wi::sessions
