#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "agents/agent.h"

/// These functions search the folder layout that Claude Code introduced and other agents copy.
namespace wi {

/// Finds `<project>/<id>.jsonl` and `<project>/<id>/subagents/<subagent_prefix>*.jsonl`.
LogSearch search_project_folders(const Path& projects, std::string_view subagent_prefix);

/// Returns the id of the session that `log` holds, or is a copy of.
std::string id_from_path(const Path& log);

/// Returns the id of the session whose "subagents" folder holds `log`, or an empty string if none does.
std::string parent_id_from_path(const Path& log);

/// Returns the folder called "projects" that holds `log`. If there is none it returns `log`, which has
/// nothing beneath it and so acts as a folder without sessions.
Path enclosing_projects_folder(const Path& log);

/// Returns the `sessions/<pid>.json` files whose process is alive. A crash leaves such files behind.
std::vector<Path> live_process_files(const Path& home);

}  // namespace wi
