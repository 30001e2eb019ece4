#include "agents/registry.h"

#include <array>
#include <ranges>
#include <utility>

#include "agents/claude/agent.h"
#include "agents/codex/agent.h"
#include "agents/dsh/agent.h"
#include "agents/workbuddy/agent.h"
#include "base/process/platform.h"

namespace wi {
namespace {

struct AgentKind {
  std::string_view name;
  const char* home_variable;
  const char* default_home;
  std::shared_ptr<const Agent> (*create)(const AgentPaths& paths);
  /// Returns null unless `log`, which starts with `first_bytes`, is this agent's.
  std::shared_ptr<const Agent> (*create_for_log)(const Path& log, std::string_view first_bytes);
  /// The default home of another edition of the agent, which can be installed beside the first.
  const char* second_home = nullptr;
};

constexpr std::array kAgentKinds{
    AgentKind{dsh::kName, "DSH_HOME", "~/.dsh", dsh::create_agent, dsh::create_agent_for_log},
    AgentKind{claude::kName, "CLAUDE_CONFIG_DIR", "~/.claude", claude::create_agent,
              claude::create_agent_for_log},
    AgentKind{codex::kName, "CODEX_HOME", "~/.codex", codex::create_agent, codex::create_agent_for_log},
    AgentKind{workbuddy::kName, "WORKBUDDY_CONFIG_DIR", "~/.workbuddy", workbuddy::create_agent,
              workbuddy::create_agent_for_log, "~/.workbuddy-ai"},
};

bool is_same_folder(const Path& one, const Path& other) {
  return is_folder(one) && id_of(one) == id_of(other);
}

/// Returns null if the other edition is not installed, or if `first` already reads it. The desktop app's
/// folder belongs to the first edition alone, so this one is sent to look for it where there is none.
std::shared_ptr<const Agent> second_edition(const AgentKind& kind, const Agent& first) {
  if (kind.second_home == nullptr || platform::variable(kind.home_variable)) return nullptr;
  const Path home = platform::absolute_path(kind.second_home);
  if (!is_folder(home) || is_same_folder(home, first.home())) return nullptr;
  std::shared_ptr<const Agent> second = kind.create({.home = home, .config_home = home});
  return is_same_folder(second->log_folder(), first.log_folder()) ? nullptr : second;
}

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
        kind.create({home, moved == session_folders.end() ? std::nullopt : std::optional(moved->second),
                     platform::config_home()}));
    if (auto second = second_edition(kind, *agents.back())) agents.push_back(std::move(second));
  }
  return agents;
}

Agents agents_in(const Path& folder) {
  Agents agents;
  for (const AgentKind& kind : kAgentKinds)
    agents.push_back(kind.create({folder / kind.name, std::nullopt, folder / "config"}));
  return agents;
}

std::shared_ptr<const Agent> agent_for_log(const Path& log) {
  constexpr std::size_t kSignatureBytes = 4096;
  const std::string first_bytes = is_ordinary_file(log) ? InputFile(log).read_at(0, kSignatureBytes) : "";
  // The first agent accepts any log, so it is asked last.
  for (const AgentKind& kind : kAgentKinds | std::views::reverse) {
    if (auto agent = kind.create_for_log(log, first_bytes)) return agent;
  }
  return nullptr;
}

bool is_named_as_log(std::string_view name) {
  return name.find(".jsonl") != std::string_view::npos;
}

std::string_view default_hook_agent() {
  return claude::kName;
}

StatusLine read_status_line(std::string_view input) {
  return claude::read_status_line(input);
}

}  // namespace wi
