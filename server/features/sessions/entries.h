#pragma once

#include <string>

#include "app/parameters.h"
#include "app/service.h"
#include "base/json.h"
#include "history/history.h"
#include "session/cost.h"
#include "session/full_entry.h"

namespace wi::sessions {

std::string_view part_kind_name(PartKind kind);

Json part_place_json(const EntryPart& part);

/// Reads one entry from the log. `index` is a number, which is negative for an undone entry, or "start" for
/// what precedes the first prompt. Long texts are truncated, except in the parts that the parameter `whole`
/// names: "all", or indexes such as "2,5". Throws `bad-parameter` or `entry-not-found`.
Json read_entry(Service& service, const std::string& id, const std::string& index,
                const Parameters& parameters);

/// `entry` is null for what precedes the first prompt. `bill` covers the calls of the entry's own turn.
Json full_entry_json(const FullEntry& full_entry, const Session& session, const OutlineEntry* entry,
                     const Bill& bill);

}  // namespace wi::sessions
