#pragma once

#include <string>
#include <vector>

#include "app/parameters.h"
#include "app/service.h"

/// These functions find the session that a user means by what they typed.
namespace wi {

/// Finds the session for a command, where `typed` is an id, the start or end of one, or the path of a log.
/// `service` owns the sample's files, so it must live for as long as the log is to be read.
SessionFamily find_session_or_log(Service& service, const std::string& typed, const ReadOptions& options);

/// Finds the session that a hook names. It reads the file `log` by itself only if no agent's folder has the
/// session, since that cannot use the index.
SessionFamily find_hook_session(Service& service, const std::string& id, const std::string& log,
                                const ReadOptions& options);

/// Returns the whole id of the session that `typed` names. An unknown id is returned as it is, with a
/// warning, since its log may be yet to come.
std::string resolve_session_id(Service& service, const std::string& typed, std::vector<Warning>& warnings);

/// Throws the reason why the session's log was refused, if it was. Such a log's figures would look like an
/// empty session's, so call this before reporting figures.
void require_readable(const Session& session);

/// Returns the entry that the parameter `entry` names by its index, or nothing if there is no such parameter.
/// Throws `bad-parameter` and `entry-not-found`.
std::optional<std::int64_t> entry_parameter(const Parameters& parameters, const SessionSummary& summary);

}  // namespace wi
