#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "api/service.h"
#include "base/json.h"
#include "history/history.h"

namespace wi::api {

/// For a command: `typed` is an id, the start or end of one, or the path of a log. `service` holds the
/// sample, so it must last for as long as the log is to be read.
SessionFamily read_family(Service& service, const std::string& typed, const Wanted& wanted);

/// Throws the reason why the session's log was refused, if it was. Figures for it would look like an
/// empty session's, so every body here that holds figures checks first.
void require_readable(const Session& session);

/// Its own tokens and its subagents'. Unknown if any of their logs was refused.
std::optional<Tokens> tokens_with_subagents(const SessionFamily& family);

std::string_view outcome_name(Outcome outcome);

Json entry_json(const Session& session, const OutlineEntry& entry);
Json session_json(const Session& session);
Json usage_json(const SessionFamily& family);
Json context_json(const Session& session);
Json outline_json(const Session& session);

/// The four bodies above as one object. It is written in pieces, as a whole outline can run to megabytes.
void write_overview(const SessionFamily& family, const std::function<void(std::string_view)>& write);

}  // namespace wi::api
