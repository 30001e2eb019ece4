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

/// The folders that agents have worked in, and what they keep there.

struct Workspace {
  std::string path;
  std::set<std::string> agents;
  std::set<std::string> ids;  ///< The agents' own, where they have any.
  std::size_t session_count = 0;
  Time used_at = 0;
  bool exists = false;
  std::set<std::string> agent_folders;  ///< Those that it has, such as ".workbuddy".
};

/// The last used first. Paths that differ only in letter case or slashes are one, unless the disk says
/// otherwise.
std::vector<Workspace> list_workspaces(const Agents& agents, std::span<const IndexedLog> sessions);

struct MemoryFile {
  std::string path;  ///< From the workspace.
  FileStatus status;
};

/// By path.
std::vector<MemoryFile> list_memory(const Agents& agents, const Path& workspace);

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

WorkspaceDetails describe_workspace(const Agents& agents, const Path& workspace);

/// Takes `agent`.
std::vector<Workspace> find_workspaces(Service& service, const Parameters& parameters);
Json workspaces_json(const std::vector<Workspace>& workspaces);

/// These two take `path`, which may be any folder. So they have no route.
WorkspaceDetails examine_workspace(Service& service, const Parameters& parameters);
std::vector<MemoryFile> find_memory(Service& service, const Parameters& parameters);
Json workspace_json(const WorkspaceDetails& details);
Json memory_json(const std::vector<MemoryFile>& files);

}  // namespace wi::workspaces
