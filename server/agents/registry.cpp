#include "agents/registry.h"

#include <array>

#include "agents/dsh/dsh_agent.h"
#include "base/platform.h"

namespace wi {
namespace {

struct AgentKind {
  std::string_view name;
  const char* home_variable;
  const char* default_home;
  std::shared_ptr<const Agent> (*create)(const Path& home, const std::optional<Path>& session_folder);
};

constexpr std::array kAgentKinds{
    AgentKind{dsh::kName, "DSH_HOME", "~/.dsh", dsh::create_agent},
};

}  // namespace

std::vector<std::string_view> agent_names() {
  std::vector<std::string_view> names;
  names.reserve(kAgentKinds.size());
  for (const AgentKind& kind : kAgentKinds) names.push_back(kind.name);
  return names;
}

Agents installed_agents(const std::map<std::string, Path>& session_folders) {
  Agents agents;
  for (const AgentKind& kind : kAgentKinds) {
    const Path home =
        platform::absolute_path(platform::variable(kind.home_variable).value_or(kind.default_home));
    const auto moved = session_folders.find(std::string(kind.name));
    agents.push_back(
        kind.create(home, moved == session_folders.end() ? std::nullopt : std::optional(moved->second)));
  }
  return agents;
}

Agents agents_in(const Path& folder) {
  Agents agents;
  for (const AgentKind& kind : kAgentKinds) agents.push_back(kind.create(folder / kind.name, std::nullopt));
  return agents;
}

std::shared_ptr<const Agent> agent_for_log(const Path& log) {
  return dsh::create_agent_around(log);
}

}  // namespace wi
