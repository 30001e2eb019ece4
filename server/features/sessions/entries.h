#pragma once

#include <cstdint>
#include <set>
#include <string>

#include "app/parameters.h"
#include "app/service.h"
#include "base/json.h"
#include "history/history.h"
#include "session/cost.h"
#include "session/full_entry.h"

namespace wi::sessions {

struct EntryRequest {
  std::int64_t index = kBeforeFirstPrompt;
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
Json full_entry_json(const FullEntry& full_entry, const Session& session, const OutlineEntry* entry,
                     const Bill& bill);

}  // namespace wi::sessions
