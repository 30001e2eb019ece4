#pragma once

#include <string>
#include <vector>

#include "app/service.h"

/// Finds the session that a user means by what they typed.
namespace wi {

/// For a command: `typed` is an id, the start or end of one, or the path of a log. `service` holds the
/// sample, so it must last for as long as the log is to be read.
SessionFamily find_session_or_log(Service& service, const std::string& typed, const ReadOptions& options);

/// A session's whole id from what was typed. One that is unknown is taken as it is, since its log may be yet
/// to come, and adds a warning.
std::string resolve_session_id(Service& service, const std::string& typed, std::vector<Warning>& warnings);

/// Throws the reason why the session's log was refused, if it was. Figures for it would look like an
/// empty session's, so every body here that holds figures checks first.
void require_readable(const Session& session);

}  // namespace wi
