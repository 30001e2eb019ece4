#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "app/parameters.h"
#include "app/service.h"
#include "base/json.h"
#include "history/index/text_index.h"
#include "session/event.h"

namespace wi::search {

enum class SearchField : std::uint8_t { Title, Folder, Id, Prompt, Reply, Tool };

struct SearchHit {
  const IndexedLog* log = nullptr;
  SearchField field = SearchField::Title;
  std::optional<Place> place;  ///< Empty for a hit on the session as a whole.
  std::string call_id;
  Time time = 0;
  double score = 0;
  Snippet snippet;
};

struct SearchRequest {
  SearchQuery query;
  bool scans_tools = false;
  std::function<bool(const SessionMetadata&)> accepts_session;
  std::function<bool(Time)> accepts_time;
};

/// The best first. An entry gives at most one hit for its prompt and replies, and one for each tool call. Of
/// the copies that forks hold, only the earliest session's counts.
std::vector<SearchHit> search(std::span<const IndexedLog> logs, TextIndex& index,
                              const SearchRequest& request);

struct SearchResult {
  std::vector<IndexedLog> logs;
  std::vector<SearchHit> hits;  ///< The page that was asked for. They point into `logs`.
  std::size_t total = 0;
};

std::string_view field_name(SearchField field);

/// Takes `q`, `tools`, `agent`, `project`, `since`, `until`, `timezone`, `offset` and `limit`.
SearchResult search_sessions(Service& service, const Parameters& parameters);
Json search_json(const SearchResult& result);

}  // namespace wi::search
