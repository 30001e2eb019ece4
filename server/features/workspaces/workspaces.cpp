#include "features/workspaces/workspaces.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <span>
#include <utility>

#include "app/common_json.h"
#include "base/process/platform.h"
#include "base/text/text.h"

namespace wi::workspaces {
namespace {

/// Returns the same key for paths that differ only in letter case or slashes.
std::string comparison_key(std::string_view path) {
  std::string key = fold_case(path);
  std::ranges::replace(key, '\\', '/');
  return key.erase(key.find_last_not_of('/') + 1);
}

/// Gathers the paths that agents and logs name into one `Workspace` for each folder.
class WorkspaceMerger {
 public:
  Workspace& record_use(const std::string& path, const Agent& agent, Time used_at) {
    const auto [known, is_new] = by_path_.try_emplace(path, workspaces.size());
    if (is_new) known->second = find_or_add(path);
    Workspace& workspace = workspaces[known->second];
    workspace.agents.emplace(agent.name());
    workspace.used_at = std::max(workspace.used_at, used_at);
    return workspace;
  }

  std::vector<Workspace> workspaces;

 private:
  std::size_t find_or_add(const std::string& path) {
    const bool is_local = Path(path).is_absolute() && !is_remote(path);
    const std::optional<FileStatus> status = is_local ? status_of(path) : std::nullopt;
    std::vector<std::size_t>& similar = by_key_[comparison_key(path)];
    for (const std::size_t index : similar) {
      Workspace& other = workspaces[index];
      if (status && other.exists && id_of(other.path) != status->id) continue;
      if (status && !std::exchange(other.exists, true)) other.path = path;
      return index;
    }
    workspaces.push_back({.path = path, .exists = status.has_value()});
    return similar.emplace_back(workspaces.size() - 1);
  }

  std::map<std::string, std::size_t> by_path_;
  std::map<std::string, std::vector<std::size_t>> by_key_;
};

std::set<std::string> agent_folders_in(const Agents& agents, const Path& workspace) {
  std::set<std::string> names;
  for (const auto& agent : agents) {
    const std::string_view name = agent->traits().workspace_folder;
    if (is_folder(workspace / name)) names.emplace(name);
  }
  return names;
}

Path folder_named_in(const Parameters& parameters) {
  Path folder = platform::absolute_path(parameters.text("path").value_or("."));
  if (is_folder(folder)) return folder;
  throw Error(ErrorKind::NotFound, "workspace-not-found",
              fmt::format("{} is not a folder.", folder.string()));
}

Json memory_file_json(const MemoryFile& file) {
  return Json::object({{"name", Path(file.path).filename().native()},
                       {"path", file.path},
                       {"bytes", file.status.size},
                       {"modifiedAt", file.status.modified_ms()}});
}

std::vector<Workspace> merge_workspaces(const Agents& agents, std::span<const IndexedLog> sessions) {
  WorkspaceMerger merger;
  for (const auto& agent : agents) {
    for (const auto& [path, id, opened_at] : agent->known_workspaces()) {
      if (path.empty()) continue;
      Workspace& workspace = merger.record_use(path, *agent, opened_at.value_or(0));
      if (!id.empty()) workspace.ids.insert(id);
    }
  }
  for (const IndexedLog& session : sessions) {
    if (!session.cwd.empty() && !session.is_subagent)
      ++merger.record_use(session.cwd, *session.source, session.updated_at).session_count;
  }

  std::vector<Workspace> workspaces = std::move(merger.workspaces);
  for (Workspace& workspace : workspaces) {
    if (workspace.exists) workspace.agent_folders = agent_folders_in(agents, workspace.path);
  }
  std::ranges::sort(workspaces, {}, [](const Workspace& each) {
    return std::pair(-each.used_at, std::string_view(each.path));
  });
  return workspaces;
}

std::vector<MemoryFile> memory_files_in(const Agents& agents, const Path& workspace) {
  std::set<std::string> paths;
  for (const auto& agent : agents) {
    for (const std::string_view path : agent->traits().memory_paths) {
      paths.emplace(path);
      for (const FolderEntry& entry : entries_of(workspace / path)) paths.insert(Path(path) / entry.name);
    }
  }
  std::vector<MemoryFile> files;
  for (const std::string& path : paths) {
    const std::optional<FileStatus> status = status_of(workspace / path);
    if (status && status->kind == FileKind::Regular) files.push_back({path, *status});
  }
  return files;
}

WorkspaceDetails details_of(const Agents& agents, const Path& workspace) {
  WorkspaceDetails details{.path = workspace,
                           .status = status_of(workspace).value_or(FileStatus{}),
                           .disk_usage = measure_tree(workspace),
                           .memory = memory_files_in(agents, workspace)};
  for (const std::string& name : agent_folders_in(agents, workspace)) {
    details.agent_folders.push_back({name, measure_tree(workspace / name)});
    const Path skills = Path(name) / "skills";
    for (const FolderEntry& entry : entries_of(workspace / skills)) {
      if (entry.kind != FileKind::Regular)
        details.skills.push_back(
            {skills / entry.name, status_of(workspace / skills / entry.name / "SKILL.md").has_value()});
    }
  }
  std::ranges::sort(details.skills, {}, &WorkspaceDetails::Skill::path);
  return details;
}

}  // namespace

std::vector<Workspace> list_workspaces(Service& service, const Parameters& parameters) {
  const std::string agent(agent_parameter(parameters));
  const std::shared_ptr<History> history = service.history();
  std::vector<Workspace> workspaces = merge_workspaces(history->agents(), history->all_sessions().sessions());
  std::erase_if(workspaces,
                [&](const Workspace& each) { return !agent.empty() && !each.agents.contains(agent); });
  return workspaces;
}

Json workspaces_json(const std::vector<Workspace>& workspaces) {
  const auto to_json = [](const Workspace& workspace) {
    return Json::object({
        {"path", workspace.path},
        {"agents", Json::array(workspace.agents)},
        {"ids", Json::array(workspace.ids)},
        {"sessionCount", workspace.session_count},
        {"usedAt", time_or_null(workspace.used_at)},
        {"exists", workspace.exists},
        {"agentFolders", Json::array(workspace.agent_folders)},
    });
  };
  return Json::object({{"workspaces", Json::array(workspaces, to_json)}, {"total", workspaces.size()}});
}

WorkspaceDetails describe_workspace(Service& service, const Parameters& parameters) {
  return details_of(service.history()->agents(), folder_named_in(parameters));
}

std::vector<MemoryFile> list_memory(Service& service, const Parameters& parameters) {
  return memory_files_in(service.history()->agents(), folder_named_in(parameters));
}

Json workspace_json(const WorkspaceDetails& details) {
  const auto folder_json = [](const WorkspaceDetails::AgentFolder& folder) {
    return disk_usage_json(folder.disk_usage).with({{"name", folder.name}});
  };
  const auto skill_json = [](const WorkspaceDetails::Skill& skill) {
    return Json::object({{"name", Path(skill.path).filename().native()},
                         {"path", skill.path},
                         {"hasSkillFile", skill.has_skill_file}});
  };
  return disk_usage_json(details.disk_usage)
      .with({
          {"path", details.path.native()},
          {"modifiedAt", details.status.modified_ms()},
          {"agentFolders", Json::array(details.agent_folders, folder_json)},
          {"memory", Json::array(details.memory, memory_file_json)},
          {"skills", Json::array(details.skills, skill_json)},
      });
}

Json memory_json(const std::vector<MemoryFile>& files) {
  return Json::object({{"memory", Json::array(files, memory_file_json)}, {"total", files.size()}});
}

}  // namespace wi::workspaces
