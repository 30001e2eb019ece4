#include "agents/dsh/dsh_agent.h"

#include <fmt/format.h>

#include <system_error>
#include <utility>

#include "agents/dsh/decoder.h"
#include "agents/dsh/layout.h"
#include "agents/json_fields.h"
#include "base/folder.h"
#include "base/limits.h"

namespace wi::dsh {
namespace {

constexpr std::size_t kRegistryBytes = 64 * limits::kMiB;

class DshAgent final : public Agent {
 public:
  DshAgent(Path home, Path sessions)
      : home_(std::move(home)),
        sessions_(std::move(sessions)),
        sqlite_store_(sessions_ / ".segments" / "sessions.sqlite") {}

  std::string_view name() const override { return kName; }
  const Path& home() const override { return home_; }
  const Path& log_folder() const override { return sessions_; }

  LogSearch find_logs() const override {
    LogSearch search;
    search.probes.emplace_back(sessions_);
    for (const FolderEntry& project : entries_of(sessions_)) {
      if (project.kind == FileKind::Regular || project.name.starts_with('.')) continue;
      const Path project_folder = sessions_ / project.name;
      search.probes.emplace_back(project_folder);
      for (const FolderEntry& session : entries_of(project_folder)) {
        if (session.kind == FileKind::Regular) continue;
        const Path session_folder = project_folder / session.name;
        ChangeProbe awaiting_log(session_folder);
        if (std::optional<Path> log = newest_generation(session_folder)) {
          search.logs.push_back({unescape_id(session.name), std::move(*log)});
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

  std::unique_ptr<Decoder> decoder(const Path& log, const std::string& saved) const override {
    return create_decoder(format_version_of(log.filename().native()).value_or(0), saved);
  }

  std::vector<Path> workspaces() const override {
    std::vector<Path> folders;
    try {
      const InputFile file(home_ / "storages" / "workspace.json");
      const simdjson::padded_string registry(file.read_at(0, kRegistryBytes));
      simdjson::ondemand::parser parser;
      simdjson::ondemand::document document = parser.iterate(registry);
      for (auto row : document.at_pointer("/tables/workspaces").get_object()) {
        fields::Object workspace = row.value();
        folders.emplace_back(fields::text(fields::field(workspace, "path")));
      }
    } catch (const std::system_error&) {
      return {};  // only DSH's web app writes the file
    } catch (const simdjson::simdjson_error&) {
      return folders;
    }
    return folders;
  }

  std::vector<Path> credential_files() const override {
    return {home_ / ".credentials.yaml", home_ / ".env"};
  }

  std::vector<Warning> warnings() const override {
    if (!status_of(sqlite_store_)) return {};
    return {{"stale-logs", fmt::format("DSH keeps sessions in {}, which cannot be read. The log of a session "
                                       "that it has moved there stops growing, so figures may be stale.",
                                       sqlite_store_.string())}};
  }

 private:
  Path home_;
  Path sessions_;
  Path sqlite_store_;
};

}  // namespace

std::shared_ptr<const Agent> create_agent(const Path& home, const std::optional<Path>& session_folder) {
  return std::make_shared<DshAgent>(home, session_folder.value_or(home / "sessions"));
}

std::shared_ptr<const Agent> create_agent_around(const Path& log) {
  const Path project = log.parent_path().parent_path();
  // A file has nothing beneath it, so it stands for a folder without sessions.
  const Path sessions = is_project_name(project.filename().native()) ? project.parent_path() : log;
  return create_agent(sessions.parent_path(), sessions);
}

}  // namespace wi::dsh
