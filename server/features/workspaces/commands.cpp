#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/formatting.h"
#include "base/calendar.h"
#include "cli/table.h"
#include "cli/terminal.h"
#include "features/workspaces/feature.h"
#include "features/workspaces/workspaces.h"

namespace wi::workspaces {
namespace {

std::string run_list(Invocation& invocation) {
  const std::vector<Workspace> all = list_workspaces(invocation.service, invocation.parameters);
  if (invocation.wants_json()) return workspaces_json(all).text() + '\n';
  if (all.empty()) return "No workspaces.\n";

  using enum Table::Fit;
  Table table({{"Path"}, {"Agents"}, {"Sessions", Right}, {"Last used"}, {"Has"}, {"Id", Shrink}});
  const auto joined = [](const std::set<std::string>& names) {
    return fmt::to_string(fmt::join(names, ", "));
  };
  for (const Workspace& each : all) {
    table.add({{each.path},
               {joined(each.agents)},
               {std::to_string(each.session_count)},
               {time_or_dash(each.used_at)},
               each.exists ? Table::Cell{joined(each.agent_folders)} : Table::Cell{"(gone)", Tone::Faint},
               {joined(each.ids), Tone::Faint}});
  }
  return table.text(Terminal::for_table());
}

std::string memory_table(std::span<const MemoryFile> files) {
  if (files.empty()) return "No memory files.\n";
  Table table({{"Memory"}, {"Size", Table::Fit::Right}, {"Changed"}});
  for (const auto& [path, status] : files)
    table.add({{path}, {size_text(status.size)}, {local_time(status.modified_ms())}});
  return table.text(Terminal::for_table());
}

std::string run_info(Invocation& invocation) {
  const WorkspaceDetails details = describe_workspace(invocation.service, invocation.parameters);
  if (invocation.wants_json()) return workspace_json(details).text() + '\n';

  std::string text = fact_line("Path", details.path.native()) +
                     fact_line("Holds", disk_usage_text(details.disk_usage)) +
                     fact_line("Changed", local_time(details.status.modified_ms()));
  for (const auto& [name, disk_usage] : details.agent_folders)
    text += fact_line(name, disk_usage_text(disk_usage));
  for (const auto& [path, has_skill_file] : details.skills)
    text += fact_line("Skill", path + (has_skill_file ? "" : " (it has no SKILL.md)"));

  constexpr std::size_t kShown = 5;
  const std::size_t hidden = details.memory.size() - std::min(kShown, details.memory.size());
  text += '\n' + memory_table(std::span(details.memory).subspan(hidden));
  return hidden == 0 ? text : fmt::format("{}and {} more, which `workspaces memory` lists\n", text, hidden);
}

std::string run_memory(Invocation& invocation) {
  const std::vector<MemoryFile> files = list_memory(invocation.service, invocation.parameters);
  return invocation.wants_json() ? memory_json(files).text() + '\n' : memory_table(files);
}

constexpr Option kWorkspaceArgument{"path", "path", "PATH", "The workspace; by default the current folder"};

}  // namespace

std::vector<Command> commands() {
  return {
      {HelpSection::AgentData, "workspaces", "List or show the folders that agents have worked in"},

      {"workspaces",
       "list",
       "List the folders that agents have worked in",
       "--agent workbuddy",
       {kAgentOption},
       run_list},
      {"workspaces",
       "info",
       "Print a workspace's size, skills and latest memory files",
       "~/projects/shop",
       {kWorkspaceArgument},
       run_info},
      {"workspaces",
       "memory",
       "List the files that agents remember things in",
       "~/projects/shop",
       {kWorkspaceArgument},
       run_memory},
  };
}

}  // namespace wi::workspaces
