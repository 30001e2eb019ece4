#include "features/mcp/caller.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <set>
#include <tuple>

#include "base/process/platform.h"
#include "base/text/text.h"
#include "history/discovery/projects.h"
#include "session/ids.h"

namespace wi::mcp {
namespace {

/// A call that has had no result for longer is not the one that is being answered.
constexpr Time kOldestCallMilliseconds = 120'000;

bool holds_home(const Path& folder) {
  return folder.empty() || is_within(resolved_path(platform::home_folder()), resolved_path(folder));
}

/// Returns the git checkout that holds `folder`, or else the folder itself.
Path checkout_of(const Path& folder) {
  for (Path above = folder; !holds_home(above); above = above.parent_path()) {
    if (status_of(above / ".git")) return above;
    if (!above.has_relative_path()) break;
  }
  return folder;
}

bool has_id_of(const ToolUse& use, const ToolCall& call) {
  return std::ranges::count(call.hints, use.call_id) > 0;
}

bool has_name_of(const ToolUse& use, const ToolCall& call) {
  return milliseconds_now() - use.time < kOldestCallMilliseconds &&
         (use.name == call.tool || use.name.ends_with("__" + call.tool));
}

}  // namespace

Caller::Caller(Service& service, const Grant& grant, const ToolCall& call)
    : folder_(platform::working_folder()), sees_all_(grant.has_all_projects) {
  const std::shared_ptr<History> history = service.history();
  logs_ = history->all_sessions().sessions(IndexWait::WaitForAll, AllSessions::Archiving::Skip);
  const auto sharing_agent = std::ranges::find_if(history->agents(), [&](const auto& agent) {
    return !call.client.empty() && agent->traits().shared_mcp_client == call.client;
  });
  if (sharing_agent != history->agents().end()) {
    const std::vector<const IndexedLog*> calling = find_calling(*history, call, sharing_agent->get());
    const bool are_in_one_project = std::ranges::all_of(calling, [&](const IndexedLog* log) {
      return log->project_folder == calling.front()->project_folder;
    });
    if (!are_in_one_project)
      throw Error(
          ErrorKind::Conflict, "ambiguous-caller",
          "A session of another project is calling this tool too, so yours cannot be told. Call it again.");
    // The folder that the agent started this process in says nothing about the caller.
    if (calling.empty() && !sees_all_)
      throw Error(ErrorKind::Conflict, "unknown-caller",
                  "No session's log shows this call yet, so your project cannot be told. Call it again.");
    if (!calling.empty()) folder_ = calling.front()->cwd;
    if (calling.size() == 1) own_ = calling.front();
  }
  add_project(folder_);
  for (const Path& project : grant.projects)
    projects_.insert(projects_.end(), {project, resolved_path(project)});
  if (sharing_agent != history->agents().end()) return;

  const auto is_named = [&](const IndexedLog& log) {
    return std::ranges::count(call.hints, log.id) > 0 && may_see(log);
  };
  if (const auto named = std::ranges::find_if(logs_, is_named); named != logs_.end()) {
    own_ = &*named;
  } else if (const std::vector<const IndexedLog*> calling = find_calling(*history, call, nullptr);
             calling.size() == 1) {
    own_ = calling.front();
  }
}

void Caller::add_project(const Path& folder) {
  if (holds_home(folder)) {
    if (!folder.empty()) exact_folders_.push_back(folder);
    return;
  }
  SessionMetadata here{.cwd = checkout_of(folder)};
  assign_projects(std::array{&here});
  projects_.insert(projects_.end(), {here.project_folder, here.cwd, resolved_path(here.cwd)});
  // A log may spell the folder through a link, while this process knows only its real path.
  std::set<std::string_view> logged;
  for (const IndexedLog& log : logs_) logged.insert(log.project_folder);
  const FileId id = id_of(here.cwd);
  for (const Path spelling : logged) {
    if (spelling.is_absolute() && !is_remote(spelling) && is_folder(spelling) && id_of(spelling) == id)
      projects_.push_back(spelling);
  }
}

std::vector<const IndexedLog*> Caller::find_calling(History& history, const ToolCall& call,
                                                    const Agent* only_of) const {
  std::vector<const IndexedLog*> calling;
  for (const IndexedLog& log : logs_) {
    const bool is_candidate = only_of != nullptr ? log.source.get() == only_of : may_see(log);
    if (!is_candidate || log.is_copy || milliseconds_now() - written_at(log.status) > kOldestCallMilliseconds)
      continue;
    try {
      const Session session = history.session(log.id);
      const auto& running = session.summary.work.running_calls;
      if (std::ranges::any_of(running, [&](const ToolUse& use) { return has_id_of(use, call); }))
        return {&log};
      if (std::ranges::any_of(running, [&](const ToolUse& use) { return has_name_of(use, call); }))
        calling.push_back(&log);
    } catch (const Error&) {
      continue;  // The log has just gone.
    }
  }
  return calling;
}

std::string Caller::scope_text() const {
  if (sees_all_) return "in all projects";
  std::set<std::string> names;
  for (const Path& folder : projects_) names.insert(resolved_path(folder));
  for (const Path& folder : exact_folders_) names.insert(folder);
  return fmt::format("in {}", fmt::join(names, " and "));
}

bool Caller::may_see(const Path& file) const {
  return sees_all_ ||
         std::ranges::any_of(projects_, [&](const Path& project) { return is_within(file, project); });
}

bool Caller::may_see(const SessionMetadata& session) const {
  const Path project(session.project_folder);
  return may_see(project) || std::ranges::count(exact_folders_, project) > 0;
}

std::vector<const IndexedLog*> Caller::sessions() const {
  std::vector<const IndexedLog*> visible;
  for (const IndexedLog& log : logs_) {
    if (!log.is_internal && !log.is_copy && may_see(log)) visible.push_back(&log);
  }
  return visible;
}

std::string Caller::session_id(const std::optional<std::string>& typed) const {
  const std::vector<const IndexedLog*> visible = sessions();
  const std::string wanted(trim(typed.value_or("")));
  if (!wanted.empty() && wanted != "latest") {
    std::set<std::string_view> ids;
    for (const IndexedLog* log : visible) ids.insert(log->id);
    if (std::optional<std::string> id = match_id(wanted, ids)) return std::move(*id);
  } else if (wanted.empty() && own_ != nullptr) {
    return own_->id;
  } else if (!visible.empty()) {
    return std::ranges::max(visible, {},
                            [&](const IndexedLog* log) {
                              return std::tuple(!log->is_subagent, Path(log->cwd) == folder_,
                                                plausible_time(log->updated_at, log->status));
                            })
        ->id;
  }
  throw Error(
      ErrorKind::NotFound, "session-not-found",
      fmt::format("There is no such session {}. The tool `sessions` lists them. Only the user can allow "
                  "other projects, by starting this server with --project or --all-projects.",
                  scope_text()));
}

}  // namespace wi::mcp
