#include "agents/dsh/dsh_agent.h"

#include <fmt/format.h>

#include <functional>
#include <utility>

#include "agents/dsh/decoder.h"
#include "agents/dsh/estate.h"
#include "agents/dsh/layout.h"
#include "agents/json_lines.h"
#include "base/folder.h"

namespace wi::dsh {
namespace {

class DshAgent final : public Agent {
 public:
  DshAgent(Path home, const Path& sessions)
      : Agent(
            kName,
            {.workspace_folder = ".dsh",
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
        if (std::optional<Path> log = newest_generation(session_folder)) {
          search.logs.push_back({unescape_id(session.name), log->native()});
        } else {
          search.probes.push_back(std::move(awaiting_log));
        }
      }
    }
    return search;
  }

  std::optional<Path> current_log(const Path& log) const override {
    return newest_generation(log.parent_path());
  }

  std::unique_ptr<Decoder> decoder(const Path& log, const std::string& saved,
                                   Depth /*depth*/) const override {
    return create_decoder(format_version_of(log.filename().native()).value_or(0), saved);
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

  std::unique_ptr<const Estate> estate() const override { return create_estate(home(), log_folder()); }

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
  /// Only DSH's web app writes the file.
  void read_registry(const std::function<void(fields::Object&)>& read) const {
    read_json_file(home() / "storages" / "workspace.json", read);
  }

  Path sqlite_store_;
};

}  // namespace

std::shared_ptr<const Agent> create_agent(const Whereabouts& where) {
  return std::make_shared<DshAgent>(where.home, where.log_folder.value_or(where.home / "sessions"));
}

std::shared_ptr<const Agent> create_agent_around(const Path& log, std::string_view /*first_bytes*/) {
  const Path project = log.parent_path().parent_path();
  // A file has nothing beneath it, so it stands for a folder without sessions.
  const Path sessions = is_project_name(project.filename().native()) ? project.parent_path() : log;
  return create_agent({sessions.parent_path(), sessions});
}

}  // namespace wi::dsh
