#pragma once

#include "base/json.h"
#include "history/history.h"

namespace wi::sessions {

constexpr ReadOptions kForActivity{.tool_uses = true};

Json tools_json(const Session& session);
Json touched_files_json(const Session& session);

}  // namespace wi::sessions
