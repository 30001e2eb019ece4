#include "features/search/search.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <mutex>
#include <set>
#include <system_error>
#include <tuple>
#include <utility>

#include "agents/common/token_estimate.h"
#include "agents/common/tool_arguments.h"
#include "app/common_json.h"
#include "app/parameters.h"
#include "base/limits.h"
#include "history/replay/full_entries.h"

namespace wi::search {
namespace {

/// A match in what a person wrote says more than one in what a model or a tool did.
double weight_of(SearchField field) {
  switch (field) {
    case SearchField::Title: return 4;
    case SearchField::Id:
    case SearchField::Prompt: return 2;
    case SearchField::Folder: return 1.5;
    case SearchField::Reply: return 1;
    case SearchField::Tool: break;
  }
  return 0.5;
}

/// Some forks give their copies new ids and times. Those are known by their place and their text.
void drop_restamped_copies(std::vector<SearchHit>& hits) {
  const auto as_if_in = [](const std::string& session, const SearchHit& hit) {
    return std::tuple(session, hit.place->entry, hit.call_id, hit.snippet.text);
  };
  const auto may_be_copy = [](const SearchHit& hit) {
    return hit.place && !hit.log->parent_id.empty() && hit.time <= hit.log->began_at;
  };
  if (std::ranges::none_of(hits, may_be_copy)) return;

  std::set<decltype(as_if_in("", hits.front()))> found;
  for (const SearchHit& hit : hits) {
    if (hit.place) found.insert(as_if_in(hit.log->id, hit));
  }
  std::erase_if(hits, [&](const SearchHit& hit) {
    return may_be_copy(hit) && found.contains(as_if_in(hit.log->parent_id, hit));
  });
}

class Hits {
 public:
  explicit Hits(const SearchRequest& request) : request_(request) {}

  /// Returns whether `text` matches. `original` is the same for all copies of one thing, and for nothing
  /// else.
  bool offer(SearchHit hit, std::string_view text, std::string_view original) {
    const std::optional<double> score = request_.query.score(text);
    if (!score || !request_.accepts_time(hit.time)) return false;
    hit.score = *score * weight_of(hit.field);
    hit.snippet = request_.query.snippet(text);

    const std::scoped_lock lock(mutex_);
    const auto [known, is_new] =
        hits_.try_emplace(fmt::format("{} {} {}", hit.log->agent, original, digest_of(text)), hit);
    // A fork that has nothing of its own yet seems as old as its parent.
    const auto age = [](const IndexedLog* log) {
      return std::tuple(!log->parent_id.empty(), log->began_at, std::string_view(log->id));
    };
    if (!is_new && age(hit.log) < age(known->second.log)) known->second = std::move(hit);
    return true;
  }

  void clear() { hits_.clear(); }

  std::vector<SearchHit> best_first() && {
    std::vector<SearchHit> sorted;
    sorted.reserve(hits_.size());
    for (auto& [original, hit] : hits_) sorted.push_back(std::move(hit));
    drop_restamped_copies(sorted);
    std::ranges::stable_sort(sorted, std::greater(),
                             [](const SearchHit& hit) { return std::pair(hit.score, hit.time); });
    return sorted;
  }

 private:
  const SearchRequest& request_;
  std::mutex mutex_;
  std::map<std::string, SearchHit> hits_;
};

void offer_entry(const TextIndex::Entry& entry, Hits& hits) {
  SearchHit hit{
      .log = entry.log, .field = SearchField::Prompt, .place = Place{entry.index}, .time = entry.time};
  const std::string original = fmt::format("{} {}", entry.message_id, entry.time);
  if (hits.offer(hit, entry.prompt, original)) return;
  hit.field = SearchField::Reply;
  // The words may be spread over both.
  if (!hits.offer(hit, entry.replies, original))
    hits.offer(hit, fmt::format("{}\n{}", entry.prompt, entry.replies), original);
}

void offer_card(const IndexedLog& log, Hits& hits) {
  const auto offer = [&](SearchField field, const std::string& text) {
    return hits.offer({.log = &log, .field = field, .time = log.updated_at}, text, "session " + log.id);
  };
  // A subagent's folder is its parent's, and would only repeat that hit.
  if ((log.is_titled && offer(SearchField::Title, log.title)) || offer(SearchField::Id, log.id) ||
      log.is_subagent)
    return;
  offer(SearchField::Folder, log.cwd);
}

void offer_tools(const IndexedLog& log, Hits& hits) {
  read_full_entries(*log.source, log.log, [&](const FullEntry& full_entry) {
    for (const EntryPart& part : full_entry.parts) {
      if (!part.use) continue;
      const SearchHit hit{&log, SearchField::Tool, part.place, part.use->call_id, part.time.value_or(0)};
      const std::string original = fmt::format("{} {}", hit.call_id, hit.time);
      if (!hits.offer(hit, texts_in_arguments(part.arguments.text), original))
        hits.offer(hit, part.text.text, original);
    }
  });
}

constexpr std::size_t kDefaultLimit = 50;

Json hit_json(const SearchHit& hit) {
  const IndexedLog& log = *hit.log;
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

std::vector<SearchHit> search(std::span<const IndexedLog> logs, TextIndex& index,
                              const SearchRequest& request) {
  Hits hits(request);
  index.find(
      logs, request.query, [&] { hits.clear(); },
      [&](const TextIndex::Entry& entry) {
        if (request.accepts_session(*entry.log)) offer_entry(entry, hits);
      });

  std::vector<const IndexedLog*> accepted;
  for (const IndexedLog& log : logs) {
    if (request.accepts_session(log)) accepted.push_back(&log);
  }
  for (const IndexedLog* log : accepted) offer_card(*log, hits);
  for_each_in_parallel(request.scans_tools ? accepted.size() : 0, [&](std::size_t turn) {
    try {
      if (accepted[turn]->is_readable) offer_tools(*accepted[turn], hits);
    } catch (const Error&) {
      return;  // the log has just gone
    } catch (const std::system_error&) {
      return;  // the list says that it cannot be read
    }
  });
  return std::move(hits).best_first();
}

std::string_view field_name(SearchField field) {
  constexpr auto kNames = std::to_array<std::string_view>({"title", "path", "id", "prompt", "reply", "tool"});
  return kNames.at(static_cast<std::size_t>(field));
}

SearchResult search_sessions(Service& service, const Parameters& parameters) {
  const std::string typed = parameters.text("q").value_or("");
  SearchRequest request{SearchQuery(typed.substr(0, limits::kQueryBytes + 1)),
                        parameters.flag("tools", false)};
  if (request.query.words().empty() || typed.size() > limits::kQueryBytes) {
    throw bad_parameter("q", fmt::format("the text to search for, in at most {} bytes", limits::kQueryBytes),
                        typed);
  }
  const Page page = parameters.page(kDefaultLimit);
  const SessionFilter sessions(parameters);
  DayFilter days(parameters);
  std::mutex zone_mutex;
  request.accepts_session = [&](const SessionMetadata& metadata) { return sessions.accepts(metadata); };
  request.accepts_time = [&](Time time) {
    if (!days.since && !days.until) return true;
    const std::scoped_lock lock(zone_mutex);
    return days.accepts(days.zone.day_of(time));
  };

  const std::shared_ptr<History> history = service.history();
  AllSessions& all_sessions = history->all_sessions();
  SearchResult result{.logs = all_sessions.sessions(IndexWait::WaitForAll, AllSessions::Archiving::Skip)};
  const std::vector<SearchHit> hits = search(result.logs, all_sessions.text(), request);
  result.hits.assign(page.of(hits).begin(), page.of(hits).end());
  result.total = hits.size();
  return result;
}

Json search_json(const SearchResult& result) {
  return Json::object({{"hits", Json::array(result.hits, hit_json)}, {"total", result.total}});
}

}  // namespace wi::search
