#include "agents/dsh/agent.h"

#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <utility>
#include <vector>

#include "agents/common/copied_files.h"
#include "agents/common/json_lines.h"
#include "agents/dsh/edits.h"
#include "agents/dsh/file_names.h"
#include "base/fs/folder.h"

namespace wi::dsh {
namespace {

/// Returns the format version of a log, or of a sync program's copy of one.
std::optional<std::int64_t> version_of_log_or_copy(const Path& folder, const std::string& name) {
  return format_version_of(original_of_copy(folder, name).value_or(name));
}

/// Returns the log of the highest version in a session's folder, and then any copies of it. Lower versions
/// are left over from before an upgrade.
std::vector<Path> newest_logs(const Path& session_folder) {
  const std::vector<FolderEntry> entries = entries_of(session_folder);
  // Logs are compared by version and then by name, which prefers DSH's default encoding if a folder has both.
  std::optional<std::pair<std::int64_t, std::string>> newest;
  for (const FolderEntry& entry : entries) {
    if (const std::optional<std::int64_t> version = format_version_of(entry.name))
      newest = std::max(newest, std::optional(std::pair(*version, entry.name)));
  }
  if (!newest) return {};
  std::vector<Path> logs{session_folder / newest->second};
  for (const FolderEntry& entry : entries) {
    if (!format_version_of(entry.name) && version_of_log_or_copy(session_folder, entry.name) == newest->first)
      logs.push_back(session_folder / entry.name);
  }
  return logs;
}

bool is_project_name(std::string_view folder_name) {
  return folder_name == "_no-cwd" || (folder_name.starts_with("--") && folder_name.ends_with("--"));
}

class DshAgent final : public Agent {
 public:
  DshAgent(Path home, const Path& sessions)
      : Agent(
            kName,
            {.shared_mcp_client = "dsh-mcp-client",
             .has_plugin = true,
             .plugin_install_command = R"sh(dsh plugin --profile web add "$(scripts/package)")sh",
             .logs_approvals = true,
             .workspace_folder = ".dsh",
             .memory_paths = {"AGENTS.md"},
             .hook_files = {.advice =
                                R"(Its plugin checks breakpoints, and saves if "autoCheckpoint" is true.)"}},
            std::move(home), sessions),
        sqlite_store_(sessions / ".segments" / "sessions.sqlite") {}

  LogSearch find_logs() const override {
    LogSearch search;
    search.probes.emplace_back(log_folder());
    for (const FolderEntry& project : entries_of(log_folder())) {
      if (project.kind == FileKind::Regular || project.name.starts_with('.')) continue;
      const Path project_folder = log_folder() / project.name;
      search.probes.emplace_back(project_folder);
      for (const FolderEntry& session : entries_of(project_folder)) {
        if (session.kind == FileKind::Regular) continue;
        const Path session_folder = project_folder / session.name;
        ChangeProbe awaiting_log(session_folder);
        const std::vector<Path> logs = newest_logs(session_folder);
        for (const Path& log : logs) search.logs.push_back({unescape_id(session.name), log.native()});
        if (logs.empty()) search.probes.push_back(std::move(awaiting_log));
      }
    }
    return search;
  }

  std::optional<Path> current_log(const Path& log) const override {
    const std::vector<Path> logs = newest_logs(log.parent_path());
    if (logs.empty()) return std::nullopt;
    return std::ranges::find(logs, log) != logs.end() ? log : logs.front();
  }

  std::vector<FileEdit> edits_of_call(const event::ToolCalled& called, const event::ToolReturned& returned,
                                      std::string_view result_line) const override {
    return dsh::edits_of_call(called, returned, result_line);
  }

  std::unique_ptr<Decoder> decoder(const Path& log, const std::string& saved,
                                   ReadDepth /*depth*/) const override {
    return create_decoder(version_of_log_or_copy(log.parent_path(), log.filename()).value_or(0), saved);
  }

  /// Only DSH's terminal app can be told a session, and it is installed separately.
  std::vector<std::string> resume_words(const std::string& id) const override {
    if (is_folder(home() / "profiles" / "tui")) return {"dsh", "--profile", "tui", "--resume", id};
    return {"dsh", "web"};
  }

  /// DSH has no address for a session, so this one is read by our plugin's client.js.
  std::optional<std::string> address_of(const std::string& id, std::optional<int> port) const override {
    constexpr int kDefaultPort = 3080;
    return fmt::format("http://127.0.0.1:{}/#open-session={}", port.value_or(kDefaultPort), id);
  }

  bool is_plugin_installed() const override {
    return std::ranges::any_of(entries_of(home() / "profiles"), [&](const FolderEntry& profile) {
      return is_folder(home() / "profiles" / profile.name / "node_modules" / "workspace-inspector");
    });
  }

  std::vector<Path> workspaces() const override {
    std::vector<Path> folders;
    read_registry([&](fields::Object& registry) {
      for (auto row : registry.at_pointer("/tables/workspaces").get_object()) {
        fields::Object workspace = row.value();
        folders.emplace_back(fields::text(fields::field(workspace, "path")));
      }
    });
    return folders;
  }

  std::set<std::string> archived_sessions() const override {
    std::set<std::string> ids;
    read_registry([&](fields::Object& registry) {
      for (fields::Value id : registry.at_pointer("/global/archivedSessionIds").get_array())
        ids.emplace(fields::text(id));
    });
    return ids;
  }

  std::unique_ptr<const StorageLayout> storage_layout() const override {
    return create_storage_layout(home(), log_folder());
  }

  std::vector<Path> credential_files() const override {
    return {home() / ".credentials.yaml", home() / ".env"};
  }

  std::vector<Warning> warnings() const override {
    if (!status_of(sqlite_store_)) return {};
    return {{"stale-logs", fmt::format("DSH keeps sessions in {}, which cannot be read. The log of a session "
                                       "that it has moved there stops growing, so figures may be stale.",
                                       sqlite_store_.string())}};
  }

 private:
  /// Reads DSH's list of workspaces, which only its web app writes.
  void read_registry(const std::function<void(fields::Object&)>& read) const {
    read_json_file(home() / "storages" / "workspace.json", read);
  }

  Path sqlite_store_;
};

}  // namespace

std::shared_ptr<const Agent> create_agent(const AgentPaths& paths) {
  return std::make_shared<DshAgent>(paths.home, paths.log_folder.value_or(paths.home / "sessions"));
}

std::shared_ptr<const Agent> create_agent_for_log(const Path& log, std::string_view /*first_bytes*/) {
  const Path project = log.parent_path().parent_path();
  // A file has nothing beneath it, so `log` acts as a folder without sessions.
  const Path sessions = is_project_name(project.filename().native()) ? project.parent_path() : log;
  return create_agent({sessions.parent_path(), sessions});
}

}  // namespace wi::dsh
