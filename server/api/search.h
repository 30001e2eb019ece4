#pragma once

#include <string_view>
#include <vector>

#include "api/parameters.h"
#include "api/service.h"
#include "base/json.h"
#include "history/search.h"

namespace wi::api {

struct SearchResult {
  std::vector<Shelved> logs;
  std::vector<Hit> hits;  ///< The page that was asked for. They point into `logs`.
  std::size_t total = 0;
};

std::string_view field_name(HitField field);

/// Takes `q`, `tools`, `agent`, `project`, `since`, `until`, `timezone`, `offset` and `limit`.
SearchResult search_sessions(Service& service, const Parameters& parameters);
Json search_json(const SearchResult& result);

}  // namespace wi::api
