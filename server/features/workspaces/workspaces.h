#pragma once

#include <set>
#include <string>
#include <vector>

#include "app/parameters.h"
#include "app/service.h"
#include "base/fs/folder.h"
#include "base/json.h"
#include "history/discovery/indexed_log.h"

namespace wi::workspaces {

struct Workspace {
  std::string path;
  std::set<std::string> agents;
  std::set<std::string> ids;  ///< These are the ids that agents have given it, if any.
  std::size_t session_count = 0;
  Time used_at = 0;
  bool exists = false;
  std::set<std::string> agent_folders;  ///< It holds these folders of agents, such as ".workbuddy".
};

struct MemoryFile {
  std::string path;  ///< The path is relative to the workspace.
  FileStatus status;
};

struct WorkspaceDetails {
  struct AgentFolder {
    std::string name;
    DiskUsage disk_usage;
  };

  struct Skill {
    std::string path;
    bool has_skill_file = false;
  };

  Path path;
  FileStatus status;
  DiskUsage disk_usage;
  std::vector<AgentFolder> agent_folders;
  std::vector<MemoryFile> memory;
  std::vector<Skill> skills;
};

/// Lists the workspaces, the last used first. Paths that differ only in letter case or slashes are one
/// workspace, unless both exist as different folders. Reads the parameter `agent`.
std::vector<Workspace> list_workspaces(Service& service, const Parameters& parameters);
Json workspaces_json(const std::vector<Workspace>& workspaces);

/// Describes the folder in the parameter `path`, by default the current one. It may be any folder, so no
/// route may call this. Throws `workspace-not-found`.
WorkspaceDetails describe_workspace(Service& service, const Parameters& parameters);
Json workspace_json(const WorkspaceDetails& details);

/// Lists the memory files of the folder in the parameter `path`, sorted by path. It may be any folder, so no
/// route may call this. Throws `workspace-not-found`.
std::vector<MemoryFile> list_memory(Service& service, const Parameters& parameters);
Json memory_json(const std::vector<MemoryFile>& files);

}  // namespace wi::workspaces
