#pragma once

#include <functional>
#include <optional>
#include <string_view>

#include "base/json.h"
#include "history/history.h"

namespace wi::sessions {

/// Adds the session's own tokens to its subagents'. Returns nothing if a subagent's log was refused.
std::optional<Tokens> tokens_with_subagents(const SessionFamily& family);

std::string_view outcome_name(TurnOutcome outcome);

Json entry_json(const Session& session, const OutlineEntry& entry);
Json session_json(const Session& session);
/// Leaves out the command that resumes the session, which names a folder and is of no use on another machine.
Json exported_session_json(const Session& session);
Json usage_json(const SessionFamily& family);
Json context_json(const Session& session);
Json outline_json(const Session& session);
Json undone_outline_json(const Session& session);

/// Writes the session, its usage, its context and its outline as one JSON object. It is written in pieces, as
/// a whole outline can run to megabytes.
void write_overview(const SessionFamily& family, const std::function<void(std::string_view)>& write);

}  // namespace wi::sessions
