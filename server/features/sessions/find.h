#pragma once

#include "app/parameters.h"
#include "base/json.h"
#include "history/history.h"

namespace wi::sessions {

/// Lists the parts of a session's entries that have the text of the parameter `q`, in reading order. It reads
/// the whole log, so it covers reasoning, tool calls, undone entries and what the reader cuts short.
Json matches_json(const Session& session, const Parameters& parameters);

}  // namespace wi::sessions
