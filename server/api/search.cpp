#include "api/search.h"

#include <fmt/format.h>

#include <array>
#include <mutex>

#include "api/filters.h"
#include "api/shapes.h"
#include "base/limits.h"

namespace wi::api {
namespace {

constexpr std::size_t kUsualLimit = 50;

Json hit_json(const Hit& hit) {
  const Shelved& log = *hit.log;
  const auto range_json = [](const auto& range) {
    return Json::array(std::array{range.first, range.second});
  };
  return Json::object({
      {"sessionId", log.id},
      {"agent", log.agent},
      {"title", text_or_null(log.title)},
      {"cwd", text_or_null(log.cwd)},
      {"subagent", log.is_subagent},
      {"field", field_name(hit.field)},
      {"place", hit.place ? place_json(*hit.place, hit.call_id) : Json(nullptr)},
      {"time", time_or_null(hit.time)},
      {"snippet", hit.snippet.text},
      {"highlights", Json::array(hit.snippet.highlights, range_json)},
  });
}

}  // namespace

std::string_view field_name(HitField field) {
  constexpr auto kNames = std::to_array<std::string_view>({"title", "path", "id", "prompt", "reply", "tool"});
  return kNames.at(static_cast<std::size_t>(field));
}

SearchResult search_sessions(Service& service, const Parameters& parameters) {
  const std::string typed = parameters.text("q").value_or("");
  SearchRequest request{Query(typed.substr(0, limits::kQueryBytes + 1)), parameters.flag("tools", false)};
  if (request.query.words().empty() || typed.size() > limits::kQueryBytes) {
    throw bad_parameter("q", fmt::format("the text to search for, in at most {} bytes", limits::kQueryBytes),
                        typed);
  }
  const Page page = parameters.page(kUsualLimit);
  const SessionFilter sessions(parameters);
  DayFilter days(parameters);
  std::mutex zone_mutex;
  request.accepts_session = [&](const Card& card) { return sessions.accepts(card); };
  request.accepts_time = [&](Time time) {
    if (!days.since && !days.until) return true;
    const std::scoped_lock lock(zone_mutex);
    return days.accepts(days.zone.day_of(time));
  };

  const std::shared_ptr<History> history = service.history();
  Library& library = history->library();
  SearchResult result{.logs = library.sessions(Patience::WaitForAll, Library::Keeping::JustLook)};
  const std::vector<Hit> hits = search(result.logs, library.text(), request);
  result.hits.assign(page.of(hits).begin(), page.of(hits).end());
  result.total = hits.size();
  return result;
}

Json search_json(const SearchResult& result) {
  return Json::object({{"hits", Json::array(result.hits, hit_json)}, {"total", result.total}});
}

}  // namespace wi::api
