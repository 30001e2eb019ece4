#pragma once

#include "app/parameters.h"
#include "base/json.h"
#include "history/history.h"

namespace wi::sessions {

/// Lists the entries whose prompt, or one of whose replies, has all the words of the parameter `q`. It reads
/// the log, since the outline keeps only the start of each text.
Json outline_matches_json(const Session& session, const Parameters& parameters);

}  // namespace wi::sessions
