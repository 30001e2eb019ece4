#include "agents/workbuddy/agent.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <mutex>
#include <system_error>
#include <unordered_set>
#include <utility>

#include "agents/common/edit_formats.h"
#include "agents/common/json_lines.h"
#include "agents/common/project_folders.h"
#include "agents/workbuddy/app_database.h"
#include "base/fs/dir_entry_handle.h"
#include "base/fs/folder.h"
#include "base/hash.h"
#include "base/text/text.h"

namespace wi::workbuddy {
namespace {

/// Turns "file:///home/a%20b" into "/home/a b", and "file:///e%3A/demo" into "e:/demo". Any text that is not
/// a file URI stays as it is.
std::string path_in_uri(std::string_view uri) {
  constexpr std::string_view kScheme = "file://";
  if (!uri.starts_with(kScheme)) return std::string(uri);
  uri.remove_prefix(kScheme.size());

  std::string path = uri.starts_with('/') ? "" : "//";
  while (!uri.empty()) {
    auto byte = static_cast<unsigned char>(uri.front());
    const bool is_escape =
        byte == '%' && uri.size() >= 3 && std::from_chars(&uri[1], &uri[2] + 1, byte, 16).ptr == &uri[2] + 1;
    path += is_escape ? static_cast<char>(byte) : uri.front();
    uri.remove_prefix(is_escape ? 3 : 1);
  }
  return path.size() > 2 && path[2] == ':' ? path.substr(1) : path;
}

/// Returns the folders that either generation of the app has opened. A folder may be listed twice.
std::vector<KnownWorkspace> read_workspaces(const Folders& folders) {
  std::vector<KnownWorkspace> workspaces;
  const Path storage = folders.app / "User" / "workspaceStorage";
  for (const FolderEntry& entry : entries_of(storage)) {
    const Path file = storage / entry.name / "workspace.json";
    read_json_file(file, [&](fields::Object& workspace) {
      std::string uri = fields::text_or_empty(workspace, "folderPath");
      if (uri.empty()) uri = fields::text_or_empty(workspace, "folder");
      workspaces.push_back(
          {path_in_uri(uri), entry.name, status_of(file).value_or(FileStatus{}).modified_ms()});
    });
  }
  try {
    for (const AgentRecord& row : read_table(folders.new_store(), "workspaces"))
      workspaces.push_back({row.text("path"), "", row.count("last_opened_at")});
  } catch (const Error&) {
    return workspaces;  // The agent's warnings already say that the store cannot be read.
  }
  return workspaces;
}

AgentTraits agent_traits() {
  return {.may_log_be_empty = true,
          .marks_turn_ends = false,
          .may_assume_window = true,
          .may_last_line_lack_end = true,
          .workspace_folder = ".workbuddy",
          .memory_paths = {".workbuddy/memory"},
          .blind_spots = {
              {"window", "The log does not give the context window, so it is assumed from the model."},
              {"no-preamble", "The log holds neither the system prompt nor the tool schemas."},
              {"no-threshold", "The log does not say when it will compact."},
          }};
}

/// A session that is only a database row gets a virtual log of one line, at the path `<store>#<id>`. The line
/// changes whenever the row does.
InputFile virtual_log_for(const SessionRow& row) {
  std::string line = fmt::format("{:?} {:?} {} {}\n", row.cwd, row.model, row.created_at.value_or(0),
                                 row.updated_at.value_or(0));
  constexpr Time kMaxConvertibleMs = 9'000'000'000'000;
  const FileStatus status{.kind = FileKind::Regular,
                          .size = line.size(),
                          .modified_ns = std::min(row.updated_at.value_or(0), kMaxConvertibleMs) * 1'000'000,
                          .changed_ns = static_cast<std::int64_t>(stable_hash(line) >> 1)};
  return {std::move(line), status};
}

class WorkBuddyAgent final : public Agent {
 public:
  explicit WorkBuddyAgent(const Folders& folders)
      : Agent(kName, agent_traits(), folders.home, folders.projects), folders_(folders), rows_(folders) {}

  /// The transcript of a session that was deleted in the app stays on disk, and is left out.
  LogSearch find_logs() const override {
    const auto rows = rows_.current();
    LogSearch search = search_project_folders(log_folder(), "");
    search.probes.insert(search.probes.end(), rows->probes.begin(), rows->probes.end());
    std::erase_if(search.logs, [&](const FoundLog& log) {
      const std::string parent_id = parent_id_from_path(log.path);
      const SessionRow* const row = rows->find(parent_id.empty() ? log.id : parent_id);
      return row != nullptr && row->is_deleted;
    });

    std::unordered_set<std::string> with_transcript;
    for (const FoundLog& log : search.logs) with_transcript.insert(log.id);
    for (const auto& [id, stored] : rows->by_id) {
      if (!stored.row.is_deleted && !with_transcript.contains(id))
        search.logs.push_back({id, stored.store.native() + '#' + id});
    }
    return search;
  }

  std::optional<FileStatus> status_of_source(const std::string& log) const override {
    const std::optional<SessionRow> row = row_of_virtual_log(log);
    return row ? virtual_log_for(*row).status() : status_of(log);
  }

  InputFile open_source(const Path& log) const override {
    const std::optional<SessionRow> row = row_of_virtual_log(log.native());
    return row ? virtual_log_for(*row) : InputFile(log);
  }

  std::vector<FileEdit> edits_of_call(const event::ToolCalled& called, const event::ToolReturned& returned,
                                      std::string_view /*result_line*/) const override {
    std::optional<FileEdit> edit = edit_in_arguments(called, returned);
    return edit ? std::vector{std::move(*edit)} : std::vector<FileEdit>();
  }

  std::unique_ptr<Decoder> decoder(const Path& log, const std::string& saved,
                                   ReadDepth depth) const override {
    if (std::optional<SessionRow> row = row_of_virtual_log(log.native()))
      return create_row_decoder(std::move(*row));
    std::string cwd = row_of(log.stem()).value_or(SessionRow{}).cwd;
    if (cwd.empty()) {
      read_json_file(Path(log).replace_extension(".meta.json"),
                     [&](fields::Object& meta) { cwd = fields::text_or_empty(meta, "cwd"); });
    }
    return create_decoder(log, std::move(cwd), saved, depth);
  }

  std::optional<std::string> title_of(const std::string& id) const override {
    return text_of(id, &SessionRow::title);
  }
  std::optional<std::string> reported_status_of(const std::string& id) const override {
    return text_of(id, &SessionRow::status);
  }

  std::uint64_t artifact_bytes_of(const std::string& id) const override {
    return is_plain_name(id) ? measure_tree(folders_.app / kBrainFolder / id).bytes : 0;
  }

  /// A crash leaves a row marked as working forever, so rows count only while the app runs.
  std::set<std::string> running_sessions() const override {
    std::set<std::string> ids;
    for (const auto rows = rows_.current(); const auto& [id, stored] : rows->by_id) {
      if (stored.row.is_working()) ids.insert(id);
    }
    if (!ids.empty() && !storage_layout()->is_app_running()) ids.clear();
    return ids;
  }

  std::vector<KnownWorkspace> known_workspaces() const override { return read_workspaces(folders_); }
  Automations automations() const override { return read_automations(folders_); }
  std::unique_ptr<const StorageLayout> storage_layout() const override {
    return create_storage_layout(folders_);
  }
  std::vector<Warning> warnings() const override { return rows_.current()->warnings; }

  std::vector<Path> credential_files() const override {
    std::vector<Path> files{home() / ".credentials.json", home() / "mcp.json", home() / "models.json"};
    const Path connectors = home() / "connectors";
    std::mutex files_mutex;
    const auto add = [&](const TreeEntry& entry, std::span<const FolderEntry> /*siblings*/) {
      const std::scoped_lock lock(files_mutex);
      files.push_back(connectors / entry.path);
      return true;
    };
    walk_tree(connectors, {add, [](const std::string& /*closed*/) {}});
    return files;
  }

 private:
  std::optional<SessionRow> row_of(const std::string& id) const {
    const auto rows = rows_.current();
    const SessionRow* const row = rows->find(id);
    return row != nullptr && !row->is_deleted ? std::optional(*row) : std::nullopt;
  }

  std::optional<SessionRow> row_of_virtual_log(std::string_view log) const {
    for (const Path& store : {folders_.new_store(), folders_.old_store()}) {
      const std::string prefix = store.native() + '#';
      if (log.starts_with(prefix)) return row_of(std::string(log.substr(prefix.size())));
    }
    return std::nullopt;
  }

  std::optional<std::string> text_of(const std::string& id, std::string SessionRow::* field) const {
    return unless_empty(row_of(id).value_or(SessionRow{}).*field);
  }

  Folders folders_;
  mutable SessionRowCache rows_;
};

}  // namespace

std::shared_ptr<const Agent> create_agent(const AgentPaths& paths) {
  return std::make_shared<WorkBuddyAgent>(Folders{
      paths.home, paths.log_folder.value_or(paths.home / "projects"), paths.config_home / "WorkBuddy"});
}

std::shared_ptr<const Agent> create_agent_for_log(const Path& log, std::string_view first_bytes) {
  const auto has = [&](std::string_view text) { return first_bytes.find(text) != std::string_view::npos; };
  const bool may_be_ours =
      has(R"("providerData":)") || (has(R"("type":"message")") && has(R"("sessionId":)"));
  if (!may_be_ours || has(R"("parentUuid":)") || has(R"("seq":)") || has(R"("payload":)")) return nullptr;

  const Path projects = enclosing_projects_folder(log);
  return create_agent({projects.parent_path(), projects, log});
}

}  // namespace wi::workbuddy
