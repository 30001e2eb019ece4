#include "features/sessions/outline_filter.h"

#include <fmt/format.h>

#include <map>
#include <system_error>

#include "app/session_lookup.h"
#include "base/limits.h"
#include "base/text/search_query.h"
#include "base/text/text.h"
#include "history/replay/event_reader.h"

namespace wi::sessions {
namespace {

struct OutlineMatch {
  std::string_view field;
  Snippet snippet;
};

class MatchFinder final : public EventReader {
 public:
  MatchFinder(const OpenLog& log, const UndoneLines& undone_lines, const SearchQuery& query)
      : EventReader(log, undone_lines, "", ReadDepth::Skim), query_(query) {}

  std::map<std::int64_t, OutlineMatch> matches;

 private:
  void take(const Event& event) override {
    places_.apply(event);
    if (const auto* prompt = std::get_if<event::Prompt>(&event.what)) check("prompt", prompt->text);
    if (const auto* answer = std::get_if<event::Answered>(&event.what)) check("prompt", answer->text);
    if (const auto* reply = std::get_if<event::Reply>(&event.what)) check("reply", reply->text);
  }

  void check(std::string_view field, std::string_view text) {
    const std::int64_t entry = places_.place.entry;
    if (entry != kBeforeFirstPrompt && !matches.contains(entry) && query_.score(text))
      matches[entry] = {field, query_.snippet(text)};
  }

  const SearchQuery& query_;
  PlaceFold places_;
};

Json match_json(const std::pair<const std::int64_t, OutlineMatch>& match) {
  const auto range_json = [](const auto& range) {
    return Json::array(std::array{range.first, range.second});
  };
  const auto& [field, snippet] = match.second;
  return Json::object({{"index", match.first},
                       {"field", field},
                       {"snippet", snippet.text},
                       {"highlights", Json::array(snippet.highlights, range_json)}});
}

}  // namespace

Json outline_matches_json(const Session& session, const Parameters& parameters) {
  const std::string typed = parameters.text("q").value_or("");
  if (trim(typed).empty() || typed.size() > limits::kQueryBytes)
    throw bad_parameter("q", fmt::format("some words, of at most {} bytes", limits::kQueryBytes), typed);
  require_readable(session);
  const SearchQuery query(typed);
  try {
    const OpenLog log(*session.agent, session.log);
    MatchFinder finder(log, session.summary.undone_lines, query);
    finder.read_to_end({});
    return Json::object(
        {{"entries", Json::array(finder.matches, match_json)}, {"total", finder.matches.size()}});
  } catch (const std::system_error&) {
    throw Error(ErrorKind::Conflict, "log-changed", "The log has just been moved or removed. Ask again.");
  }
}

}  // namespace wi::sessions
