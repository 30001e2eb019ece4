#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "app/service.h"
#include "base/json.h"
#include "history/history.h"

namespace wi::sessions {

/// Its own tokens and its subagents'. Unknown if any of their logs was refused.
std::optional<Tokens> tokens_with_subagents(const SessionFamily& family);

std::string_view outcome_name(TurnOutcome outcome);

Json entry_json(const Session& session, const OutlineEntry& entry);
Json session_json(const Session& session);
Json usage_json(const SessionFamily& family);
Json context_json(const Session& session);
Json outline_json(const Session& session);

/// The four bodies above as one object. It is written in pieces, as a whole outline can run to megabytes.
void write_overview(const SessionFamily& family, const std::function<void(std::string_view)>& write);

}  // namespace wi::sessions
