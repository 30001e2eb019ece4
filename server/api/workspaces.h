#pragma once

#include <vector>

#include "api/parameters.h"
#include "api/service.h"
#include "base/json.h"
#include "workspace/directory.h"

namespace wi::api {

/// Takes `agent`.
std::vector<Workspace> find_workspaces(Service& service, const Parameters& parameters);
Json workspaces_json(const std::vector<Workspace>& workspaces);

/// These two take `path`, which may be any folder. So they have no route.
WorkspaceDetails examine_workspace(Service& service, const Parameters& parameters);
std::vector<MemoryFile> find_memory(Service& service, const Parameters& parameters);
Json workspace_json(const WorkspaceDetails& details);
Json memory_json(const std::vector<MemoryFile>& files);

}  // namespace wi::api
