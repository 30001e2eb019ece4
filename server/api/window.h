#pragma once

#include <cstddef>
#include <string>

#include "base/json.h"
#include "history/history.h"
#include "session/weights.h"

namespace wi::api {

constexpr Wanted kForWindow{.outline = Page::everything(), .tool_uses = true, .window = true};

/// A few words on an item: its tool's subject, its prompt's start or what injected it. Empty if none fit.
std::string label_of(const WeighedItem& weighed, const Records& records);

/// Each list holds at most `limit`.
Json window_json(const Session& session, std::size_t limit);

}  // namespace wi::api
