#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "agents/agent.h"

/// The layout that Claude Code began and others copy.
namespace wi {

/// `<project>/<id>.jsonl`, and `<project>/<id>/subagents/<subagent_prefix>*.jsonl`.
LogSearch search_project_folders(const Path& projects, std::string_view subagent_prefix);

Path subagent_folder_of(const Path& log);

/// The session in whose "subagents" folder `log` is. Empty if it is in none.
std::string owner_by_place(const Path& log);

/// The folder called "projects" that `log` is in. With none it is `log`: a file has nothing beneath it, so it
/// stands for a folder without sessions.
Path projects_folder_around(const Path& log);

/// The `sessions/<pid>.json` whose process is alive: a crash leaves them behind.
std::vector<Path> live_process_files(const Path& home);

}  // namespace wi
