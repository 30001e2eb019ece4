#include "agents/workbuddy/estate.h"

#include <SQLiteCpp/Statement.h>
#include <fmt/format.h>

#include <algorithm>
#include <system_error>
#include <utility>

#include "agents/project_folders.h"
#include "agents/workbuddy/app_database.h"
#include "agents/workbuddy/manager_backup.h"
#include "agents/workbuddy/session_rows.h"
#include "base/calendar.h"
#include "base/platform.h"
#include "base/text.h"

namespace wi::workbuddy {
namespace {

bool is_live_process(std::string_view digits) {
  return platform::is_process_alive(static_cast<std::int64_t>(parse_count(trim(digits)).value_or(0)));
}

/// Electron links to "<host>-<process>", and the editor that WorkBuddy grew from writes its process into a
/// file.
bool has_live_lock(const Path& electron_folder) {
  const std::optional<Folder> folder = Folder::open(electron_folder);
  if (!folder) return false;
  const std::string singleton = folder->link_target("SingletonLock").value_or("");
  return is_live_process(singleton.substr(singleton.rfind('-') + 1)) ||
         is_live_process(folder->first_bytes("code.lock", 32).value_or(""));
}

std::optional<std::string> put_old_row(SQLite::Database& database, const Record& record) {
  database.exec("CREATE TABLE IF NOT EXISTS ItemTable (key TEXT UNIQUE ON CONFLICT REPLACE, value BLOB)");
  SQLite::Statement same_key(database, "SELECT 1 FROM ItemTable WHERE key = ?");
  same_key.bind(1, record.text("key"));
  if (same_key.executeStep()) return std::string(kAlreadyThere);
  insert_row(database, "ItemTable", record);
  return std::nullopt;
}

std::optional<std::string> put_new_row(SQLite::Database& database, const Record& record) {
  SQLite::Statement revive(database, "UPDATE sessions SET deleted_at = ? WHERE id = ? AND deleted_at <> 0");
  bind_value(revive, 1, record["deleted_at"]);
  revive.bind(2, record.session_id);
  if (revive.exec() > 0) return std::nullopt;

  SQLite::Statement same_id(database, "SELECT 1 FROM sessions WHERE id = ?");
  same_id.bind(1, record.session_id);
  if (same_id.executeStep()) return std::string(kAlreadyThere);
  insert_row(database, "sessions", record);
  return std::nullopt;
}

class WorkBuddyEstate final : public Estate {
 public:
  explicit WorkBuddyEstate(Folders folders) : folders_(std::move(folders)) {}

  /// Electron keeps cookies and live data in `Network` and `blob_storage`, so no rule names them.
  std::vector<Root> roots() const override {
    using enum Category;
    return {{"projects",
             folders_.projects,
             {
                 {"*/{id}.jsonl", Sessions, Mark::Log},
                 {"*/{id}.meta.json", Sessions},
                 {"*/{id}.file-rollback.ndjson", Artifacts, Mark::OnlyWithSession},
                 {"*/{id}/", Sessions},
                 {"*/*/tool-results/", Artifacts, Mark::NamedByLog},
                 {"*/memory/", Other},
             }},
            {"home",
             folders_.home,
             {
                 {"workspace/sessions/{id}/", Artifacts, Mark::OnlyWithSession},
                 {"file-history/{id}/", Artifacts, Mark::OnlyWithSession},
                 {"changes-detail/{id}/", Artifacts, Mark::OnlyWithSession},
                 {"tasks/{id}/", Artifacts, Mark::OnlyWithSession},
                 {"changes-index/{id}.json", Artifacts, Mark::OnlyWithSession},
                 {"artifact-index/{id}.json", Artifacts, Mark::OnlyWithSession},
                 {"file-tree-manifests/{id}.json", Artifacts, Mark::OnlyWithSession},
                 {"logs/", Logs},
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
                 {"logs/", Logs},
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

  std::vector<Record> records() const override {
    std::vector<Record> records;
    for (const Path& store : {folders_.new_store(), folders_.old_store()}) {
      for (Record& record : read_session_records(store)) {
        const std::optional<SessionRow> row = interpret(record);
        if (!row || row->is_deleted) continue;
        record.session_id = row->id;
        record.says_running = row->is_working();
        records.push_back(std::move(record));
      }
    }
    return records;
  }

  /// In the new store as the app itself does it, which keeps the row.
  void remove_record(const Record& record) const override {
    const bool is_old = record.store == kOldStore;
    change_database(is_old ? folders_.old_store() : folders_.new_store(), [&](SQLite::Database& database) {
      SQLite::Statement removal(database, is_old ? "DELETE FROM ItemTable WHERE key = ?1"
                                                 : "UPDATE sessions SET deleted_at = ?2 WHERE id = ?1");
      bind_value(removal, 1, record[is_old ? "key" : "id"]);
      if (!is_old) removal.bind(2, milliseconds_now());
      removal.exec();
    });
  }

  bool is_valid(const Record& record) const override {
    const bool is_session = record.store == kNewStore ||
                            (record.store == kOldStore && record.text("key").starts_with("session:"));
    const std::optional<SessionRow> row = is_session ? interpret(record) : std::nullopt;
    return row && row->id == record.session_id;
  }

  std::optional<std::string> put_record(const Record& record) const override {
    const bool is_old = record.store == kOldStore;
    // Its schema is not public, and a database with a part of it might stop the app.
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

std::unique_ptr<const Estate> create_estate(const Folders& folders) {
  return std::make_unique<WorkBuddyEstate>(folders);
}

}  // namespace wi::workbuddy
