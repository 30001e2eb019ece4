#pragma once

#include <set>
#include <string>
#include <vector>

#include "base/tree_walk.h"
#include "history/shelved.h"

/// The folders that agents have worked in, and what they keep there.
namespace wi {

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
std::vector<Workspace> list_workspaces(const Agents& agents, std::span<const Shelved> sessions);

struct MemoryFile {
  std::string path;  ///< From the workspace.
  FileStatus status;
};

/// By path.
std::vector<MemoryFile> list_memory(const Agents& agents, const Path& workspace);

struct WorkspaceDetails {
  struct AgentFolder {
    std::string name;
    Amount amount;
  };

  struct Skill {
    std::string path;
    bool has_skill_file = false;
  };

  Path path;
  FileStatus status;
  Amount amount;
  std::vector<AgentFolder> agent_folders;
  std::vector<MemoryFile> memory;
  std::vector<Skill> skills;
};

WorkspaceDetails describe_workspace(const Agents& agents, const Path& workspace);

}  // namespace wi
