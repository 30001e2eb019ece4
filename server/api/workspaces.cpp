#include "api/workspaces.h"

#include <fmt/format.h>

#include "api/filters.h"
#include "api/shapes.h"
#include "base/platform.h"

namespace wi::api {
namespace {

Path folder_named_in(const Parameters& parameters) {
  Path folder = platform::absolute_path(parameters.text("path").value_or("."));
  if (is_folder(folder)) return folder;
  throw Error(Fault::NotFound, "workspace-not-found", fmt::format("{} is not a folder.", folder.string()));
}

Json memory_file_json(const MemoryFile& file) {
  return Json::object({{"name", Path(file.path).filename().native()},
                       {"path", file.path},
                       {"bytes", file.status.size},
                       {"modifiedAt", file.status.modified_ms()}});
}

}  // namespace

std::vector<Workspace> find_workspaces(Service& service, const Parameters& parameters) {
  const std::string agent(agent_in(parameters));
  const std::shared_ptr<History> history = service.history();
  std::vector<Workspace> workspaces = list_workspaces(history->agents(), history->library().sessions());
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

WorkspaceDetails examine_workspace(Service& service, const Parameters& parameters) {
  return describe_workspace(service.history()->agents(), folder_named_in(parameters));
}

std::vector<MemoryFile> find_memory(Service& service, const Parameters& parameters) {
  return list_memory(service.history()->agents(), folder_named_in(parameters));
}

Json workspace_json(const WorkspaceDetails& details) {
  const auto folder_json = [](const WorkspaceDetails::AgentFolder& folder) {
    return amount_json(folder.amount).with({{"name", folder.name}});
  };
  const auto skill_json = [](const WorkspaceDetails::Skill& skill) {
    return Json::object({{"name", Path(skill.path).filename().native()},
                         {"path", skill.path},
                         {"hasSkillFile", skill.has_skill_file}});
  };
  return amount_json(details.amount)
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

}  // namespace wi::api
