#include <SQLiteCpp/Statement.h>
#include <fmt/format.h>

#include <algorithm>
#include <system_error>
#include <utility>

#include "agents/common/json_lines.h"
#include "agents/common/project_folders.h"
#include "agents/workbuddy/agent.h"
#include "agents/workbuddy/app_database.h"
#include "base/calendar.h"
#include "base/fs/dir_entry_handle.h"
#include "base/limits.h"
#include "base/process/platform.h"
#include "base/text/text.h"

namespace wi::workbuddy {
namespace {

Error bad_listing(const DirEntryHandle& listing, std::string_view reason) {
  return {ErrorKind::BadInput, "bad-backup",
          fmt::format("{} {}. Nothing was restored.", listing.path().string(), reason)};
}

/// The listing is one row's object, or an array of them.
std::vector<std::string> objects_in(const DirEntryHandle& listing) {
  const InputFile file = listing.open();
  if (file.status().size > limits::kManifestBytes) throw bad_listing(listing, "is too large");
  std::optional<std::vector<std::string>> objects =
      split_json_objects(file.read_at(0, limits::kManifestBytes));
  if (!objects) throw bad_listing(listing, "is not JSON that describes sessions");
  return std::move(*objects);
}

/// Reads a folder that workbuddy-manager's `sessions backup` made. Returns nothing for any other folder.
/// Throws `bad-backup`.
std::optional<std::vector<ForeignSession>> read_manager_backup(const Path& folder) {
  const DirEntryHandle single_listing = DirEntryHandle::find(folder, "_session.json").value();
  const bool is_single = single_listing.status().has_value();
  const DirEntryHandle listing = is_single ? single_listing : single_listing.sibling("_sessions.json");
  if (!listing.status()) return std::nullopt;

  std::vector<ForeignSession> sessions;
  for (std::string& object : objects_in(listing)) {
    AgentRecord record{.store = kOldStore, .cells = {{"value", AgentRecord::Blob{std::move(object)}}}};
    const std::optional<SessionRow> row = parse_session_row(record);
    if (!row) throw bad_listing(listing, "has a session without a conversationId");
    if (!is_plain_name(row->id))
      throw bad_listing(listing, fmt::format("has the id {:?}, which cannot be a folder's name", row->id));

    record.session_id = row->id;
    record.cells.insert(record.cells.begin(), {"key", "session:" + row->id});
    sessions.push_back({.id = row->id,
                        .title = row->title,
                        .record = std::move(record),
                        .artifacts = is_single ? "brain" : "brain/" + row->id,
                        .root = "app",
                        .path = fmt::format("{}/{}", kBrainFolder, row->id)});
  }
  return sessions;
}

bool is_live_process(std::string_view digits) {
  return platform::is_process_alive(static_cast<std::int64_t>(parse_count(trim(digits)).value_or(0)));
}

/// Electron's lock is a link to "<host>-<process>", and the editor that WorkBuddy grew from writes its
/// process id into a file.
bool has_live_lock(const Path& electron_folder) {
  const std::optional<Folder> folder = Folder::open(electron_folder);
  if (!folder) return false;
  const std::string singleton = folder->link_target("SingletonLock").value_or("");
  return is_live_process(singleton.substr(singleton.rfind('-') + 1)) ||
         is_live_process(folder->first_bytes("code.lock", 32).value_or(""));
}

std::optional<std::string> put_old_row(SQLite::Database& database, const AgentRecord& record) {
  database.exec("CREATE TABLE IF NOT EXISTS ItemTable (key TEXT UNIQUE ON CONFLICT REPLACE, value BLOB)");
  SQLite::Statement same_key(database, "SELECT 1 FROM ItemTable WHERE key = ?");
  same_key.bind(1, record.text("key"));
  if (same_key.executeStep()) return std::string(kAlreadyThere);
  insert_row(database, "ItemTable", record);
  return std::nullopt;
}

std::optional<std::string> put_new_row(SQLite::Database& database, const AgentRecord& record) {
  SQLite::Statement undelete(database, "UPDATE sessions SET deleted_at = ? WHERE id = ? AND deleted_at <> 0");
  bind_value(undelete, 1, record["deleted_at"]);
  undelete.bind(2, record.session_id);
  if (undelete.exec() > 0) return std::nullopt;

  SQLite::Statement same_id(database, "SELECT 1 FROM sessions WHERE id = ?");
  same_id.bind(1, record.session_id);
  if (same_id.executeStep()) return std::string(kAlreadyThere);
  insert_row(database, "sessions", record);
  return std::nullopt;
}

class WorkBuddyStorageLayout final : public StorageLayout {
 public:
  explicit WorkBuddyStorageLayout(Folders folders) : folders_(std::move(folders)) {}

  /// Electron keeps cookies and live data in `Network` and `blob_storage`, so no rule names them.
  std::vector<StorageRoot> roots() const override {
    using enum StorageCategory;
    return {{"projects",
             folders_.projects,
             {
                 {"*/{id}.jsonl", Sessions, FileRole::Log},
                 {"*/{id}.meta.json", Sessions},
                 {"*/{id}.file-rollback.ndjson", Artifacts, FileRole::OnlyWithSession},
                 {"*/{id}/", Sessions},
                 {"*/*/tool-results/", Artifacts, FileRole::NamedByLog},
                 {"*/memory/", Other},
             }},
            {"home",
             folders_.home,
             {
                 {"workspace/sessions/{id}/", Artifacts, FileRole::OnlyWithSession},
                 {"file-history/{id}/", Artifacts, FileRole::OnlyWithSession},
                 {"changes-detail/{id}/", Artifacts, FileRole::OnlyWithSession},
                 {"tasks/{id}/", Artifacts, FileRole::OnlyWithSession},
                 {"changes-index/{id}.json", Artifacts, FileRole::OnlyWithSession},
                 {"artifact-index/{id}.json", Artifacts, FileRole::OnlyWithSession},
                 {"file-tree-manifests/{id}.json", Artifacts, FileRole::OnlyWithSession},
                 {"logs/", DiagnosticLogs},
                 {"app/CrashReport/", Crashes},
                 {"app/Cache/", Cache},
                 {"app/GPUCache/", Cache},
                 {"app/Code Cache/", Cache},
                 {"app/session/Cache/", Cache},
                 {"app/session/GPUCache/", Cache},
                 {"app/session/Code Cache/", Cache},
             }},
            {"app",
             folders_.app,
             {
                 {"User/globalStorage/tencent-cloud.coding-copilot/brain/{id}/", Artifacts},
                 {"logs/", DiagnosticLogs},
                 {"CrashReport/", Crashes},
                 {"Cache/", Cache},
                 {"GPUCache/", Cache},
                 {"Code Cache/", Cache},
             }}};
  }

  bool is_app_running() const override {
    return !live_process_files(folders_.home).empty() || has_live_lock(folders_.app) ||
           has_live_lock(folders_.home / "app");
  }

  std::vector<AgentRecord> records() const override {
    std::vector<AgentRecord> records;
    for (const Path& store : {folders_.new_store(), folders_.old_store()}) {
      for (AgentRecord& record : read_session_records(store)) {
        const std::optional<SessionRow> row = parse_session_row(record);
        if (!row || row->is_deleted) continue;
        record.session_id = row->id;
        record.is_marked_running = row->is_working();
        records.push_back(std::move(record));
      }
    }
    return records;
  }

  /// In the new store the row is kept and marked as deleted, as the app itself does.
  void remove_record(const AgentRecord& record) const override {
    const bool is_old = record.store == kOldStore;
    change_database(is_old ? folders_.old_store() : folders_.new_store(), [&](SQLite::Database& database) {
      SQLite::Statement removal(database, is_old ? "DELETE FROM ItemTable WHERE key = ?1"
                                                 : "UPDATE sessions SET deleted_at = ?2 WHERE id = ?1");
      bind_value(removal, 1, record[is_old ? "key" : "id"]);
      if (!is_old) removal.bind(2, milliseconds_now());
      removal.exec();
    });
  }

  bool is_valid(const AgentRecord& record) const override {
    const bool is_session = record.store == kNewStore ||
                            (record.store == kOldStore && record.text("key").starts_with("session:"));
    const std::optional<SessionRow> row = is_session ? parse_session_row(record) : std::nullopt;
    return row && row->id == record.session_id;
  }

  std::optional<std::string> restore_record(const AgentRecord& record) const override {
    const bool is_old = record.store == kOldStore;
    // The new store's schema is not public, and a database with only part of it might stop the app.
    if (!is_old && !status_of(folders_.new_store())) {
      return fmt::format("there is no {}: start WorkBuddy once, quit it, and restore again",
                         folders_.new_store().string());
    }
    if (is_old) create_private_folder(folders_.app);

    std::optional<std::string> why_not;
    change_database(is_old ? folders_.old_store() : folders_.new_store(), [&](SQLite::Database& database) {
      why_not = is_old ? put_old_row(database, record) : put_new_row(database, record);
    });
    return why_not;
  }

  std::optional<std::vector<ForeignSession>> read_foreign_backup(const Path& folder) const override {
    return read_manager_backup(folder);
  }

 private:
  Folders folders_;
};

}  // namespace

std::unique_ptr<const StorageLayout> create_storage_layout(const Folders& folders) {
  return std::make_unique<WorkBuddyStorageLayout>(folders);
}

}  // namespace wi::workbuddy
