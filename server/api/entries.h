#pragma once

#include <cstdint>
#include <set>
#include <string>

#include "api/parameters.h"
#include "api/service.h"
#include "base/json.h"
#include "history/history.h"
#include "session/cost.h"
#include "session/passage.h"

namespace wi::api {

struct EntryRequest {
  std::int64_t index = kOpening;
  bool is_all_whole = false;
  std::set<std::size_t> whole_parts;

  /// `index` is a number or "start", and `whole` is "all" or parts' indexes with commas between them.
  /// Throws `bad-parameter`.
  static EntryRequest parse(const std::string& index, const std::string& whole);
};

/// Reads one entry from the log. Takes `whole`. Throws `entry-not-found`.
Json read_entry(Service& service, const std::string& id, const std::string& index,
                const Parameters& parameters);

/// `entry` is null for the opening. `bill` is of its own turn's calls.
Json passage_json(const Passage& passage, const Session& session, const OutlineEntry* entry,
                  const Bill& bill);

}  // namespace wi::api
