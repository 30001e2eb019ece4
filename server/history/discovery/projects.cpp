#include "history/discovery/projects.h"

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>
#include <vector>

#include "base/fs/file.h"
#include "base/limits.h"
#include "base/process/platform.h"
#include "base/text/text.h"

namespace wi {
namespace {

/// In a worktree, ".git" is a file that says "gitdir: CHECKOUT/.git/worktrees/NAME".
std::optional<std::string> checkout_named_in(const Path& git_file) {
  constexpr std::string_view kKey = "gitdir:";
  std::string text;
  try {
    text = InputFile(git_file).read_at(0, 4 * limits::kKiB);
  } catch (const std::system_error&) {
    return std::nullopt;
  }
  if (!text.starts_with(kKey)) return std::nullopt;
  const std::string named(trim(std::string_view(text).substr(kKey.size())));
  const Path worktrees = (git_file.parent_path() / named).lexically_normal().parent_path();
  if (worktrees.filename() != "worktrees") return std::nullopt;
  // A bare repository has no checkout around it, so it stands for the project itself.
  const Path repository = worktrees.parent_path();
  return repository.filename().native().starts_with('.') ? repository.parent_path() : repository;
}

std::optional<std::string> checkout_according_to_git(const Path& folder) {
  if (!folder.is_absolute() || is_remote(folder)) return std::nullopt;
  for (Path above = folder; above.has_relative_path(); above = above.parent_path()) {
    if (status_of(above / ".git")) return checkout_named_in(above / ".git");
  }
  return std::nullopt;
}

/// A folder such as "/shop/.claude/worktrees/otter", split at the hidden folder that holds the worktrees.
struct WorktreePath {
  std::string above;
  std::vector<std::string> names_below;
};

std::optional<WorktreePath> split_worktree_path(const std::string& folder) {
  std::string path = folder;
  std::ranges::replace(path, '\\', '/');
  constexpr std::string_view kEnding = "worktrees/";
  for (std::size_t hidden = path.find("/."); hidden != std::string::npos;
       hidden = path.find("/.", hidden + 1)) {
    // This matches ".worktrees/", ".claude-worktrees/" and ".claude/worktrees/".
    const std::size_t ending = path.find(kEnding, hidden);
    if (ending == std::string::npos || ending > path.find('/', hidden + 1) + 1) continue;
    WorktreePath parts{folder.substr(0, hidden)};
    for (const std::string_view name : split(std::string_view(path).substr(ending + kEnding.size()), '/'))
      parts.names_below.emplace_back(name);
    return parts;
  }
  return std::nullopt;
}

std::string_view last_name(std::string_view folder) {
  return folder.substr(folder.find_last_of("/\\") + 1);
}

/// The log may come from another machine, so this goes by the usual places of home folders too.
bool is_home_folder(const std::string& folder) {
  const std::string_view parent = last_name(std::string_view(folder).substr(0, folder.find_last_of("/\\")));
  return folder == platform::home_folder().native() || folder == "/root" || parent == "home" ||
         parent == "Users";
}

/// Maps each of `folders` to its project. Worktrees are often removed, and their paths are then all that is
/// left.
std::map<std::string, std::string> projects_of(const std::set<std::string>& folders) {
  std::map<std::string, std::string> projects;
  std::map<std::string, WorktreePath> kept_in_home;
  for (const std::string& folder : folders) {
    std::optional<WorktreePath> worktree = split_worktree_path(folder);
    if (std::optional<std::string> checkout = checkout_according_to_git(folder)) {
      projects[folder] = std::move(*checkout);
    } else if (worktree && is_home_folder(worktree->above)) {
      kept_in_home[folder] = std::move(*worktree);
    } else {
      projects[folder] = worktree && !worktree->above.empty() ? worktree->above : folder;
    }
  }

  // A worktree in the home folder bears its project's name, as "~/.codex/worktrees/a1b2/shop" does.
  std::map<std::string, std::set<std::string>> by_name;
  for (const auto& [folder, project] : projects) by_name[std::string(last_name(project))].insert(project);
  for (const auto& [folder, worktree] : kept_in_home) {
    const auto name = std::ranges::find_if(
        worktree.names_below, [&](const std::string& each) { return by_name[each].size() == 1; });
    projects[folder] = name != worktree.names_below.end() ? *by_name[*name].begin() : folder;
  }
  return projects;
}

}  // namespace

void assign_projects(std::span<SessionMetadata* const> sessions) {
  std::set<std::string> folders;
  std::map<std::string_view, std::string_view> subagent_folders;
  for (SessionMetadata* session : sessions) {
    if (session->project_folder.empty()) session->project_folder = session->cwd;
    if (session->project_folder.empty()) continue;
    folders.insert(session->project_folder);
    if (session->is_subagent) subagent_folders.emplace(session->parent_id, session->cwd);
  }
  const std::map<std::string, std::string> projects = projects_of(folders);
  for (SessionMetadata* session : sessions) {
    std::string& folder = session->project_folder;
    if (const auto below = subagent_folders.find(session->id);
        folder.empty() && below != subagent_folders.end())
      folder = below->second;
    if (const auto project = projects.find(folder); project != projects.end()) folder = project->second;
  }
}

}  // namespace wi
