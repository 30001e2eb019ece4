#pragma once

#include <map>
#include <span>
#include <string>

#include "app/service.h"
#include "base/json.h"
#include "session/ledger.h"

namespace wi::usage {

/// Names each project's folder by as few of its last parts as tell it from the others, such as "work/api" and
/// "play/api".
std::map<std::string, std::string> project_names(std::span<const LoggedCalls> calls_by_log);

/// Lists the projects by name, including those whose logs are gone.
Json projects_json(Service& service);

}  // namespace wi::usage
