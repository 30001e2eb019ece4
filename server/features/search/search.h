#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "app/parameters.h"
#include "app/service.h"
#include "base/json.h"
#include "base/text/redaction.h"
#include "history/index/text_index.h"
#include "session/event.h"
#include "session/full_entry.h"

namespace wi::search {

enum class SearchField : std::uint8_t { Title, Folder, Id, Prompt, Reply, Tool };

/// Says what a tool call did with the text that was found. `None` is for text that is in no call, or only in
/// its other arguments.
enum class TextAccess : std::uint8_t { None, Read, Wrote };

struct SearchHit {
  const IndexedLog* log = nullptr;
  SearchField field = SearchField::Title;
  std::optional<Place> place;  ///< It is unset for a hit on the session as a whole.
  std::string call_id;
  Time time = 0;
  double score = 0;
  Snippet snippet;
  TextAccess access = TextAccess::None;
  bool has_failed = false;
};

struct SearchResult {
  std::vector<IndexedLog> logs;
  std::vector<SearchHit> hits;  ///< This is the page that was asked for. The hits point into `logs`.
  std::size_t total = 0;
  bool has_unused_syntax = false;
};

/// Narrows a search for a caller who may not see everything.
struct SearchRestrictions {
  std::function<bool(const SessionMetadata&)> is_in_scope;
  std::function<bool(const EntryPart&)> is_call_hidden;
  std::function<bool(const std::string& path)> is_file_secret;
  const Redactor* redactor =
      nullptr;  ///< If it is set, only what it leaves of each text is searched and shown.
};

std::string_view field_name(SearchField field);
/// Returns words such as "reply" or "written by a tool".
std::string kind_of(const SearchHit& hit);

/// Returns the best hits first. An entry gives at most one hit for its prompt and replies, and one for each
/// tool call. Of the copies that forks hold, only the earliest session's counts.
/// Reads `offset`, `limit`, and the parameters of `SearchTerms`, `SessionFilter` and `DayFilter`.
SearchResult search_sessions(Service& service, const Parameters& parameters,
                             const SearchRestrictions& restrictions = {});
Json search_json(const SearchResult& result);

}  // namespace wi::search
