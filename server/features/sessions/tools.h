#pragma once

#include "app/parameters.h"
#include "app/service.h"
#include "base/json.h"
#include "history/history.h"

namespace wi::sessions {

constexpr ReadOptions kForTools{.tool_uses = true};

/// Gives the calls, failures, time and tokens of each tool.
Json tools_json(const Session& session);
/// Lists the calls. Reads the parameters `status`, `tool`, `entry`, `minMs`, `sort`, `offset` and `limit`.
Json tool_calls_json(const Session& session, const Parameters& parameters);
/// Lists the files that the session has read or written, each with the entries that did so.
Json touched_files_json(Service& service, const Session& session);

}  // namespace wi::sessions
