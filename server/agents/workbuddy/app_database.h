#pragma once

#include <SQLiteCpp/Database.h>

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "agents/storage_layout.h"
#include "base/error.h"
#include "base/fs/file.h"
#include "session/event.h"

namespace wi::workbuddy {

constexpr const char* kOldStore = "codebuddy-sessions.vscdb";
constexpr const char* kNewStore = "workbuddy.db";
/// In `Folders::app`. It has a folder of artifacts for each session of the old store.
constexpr std::string_view kBrainFolder = "User/globalStorage/tencent-cloud.coding-copilot/brain";

/// One machine can hold both generations of WorkBuddy's storage.
struct Folders {
  Path home;      ///< From release 5 on.
  Path projects;  ///< Its transcripts.
  Path app;       ///< Before that.

  Path old_store() const { return app / kOldStore; }
  Path new_store() const { return home / kNewStore; }
};

/// WorkBuddy's own databases, whose tables and columns differ from release to release. All of it throws the
/// Error `app-database`.

/// Each row of `table` that fits `condition`, as a record with only its cells. None if the file or the table
/// is missing. It leaves no file behind.
std::vector<AgentRecord> read_table(const Path& file, const std::string& table,
                                    const std::string& condition = "1");

/// Runs `change` in one transaction. It makes the file if that is missing.
void change_database(const Path& file, const std::function<void(SQLite::Database&)>& change);

/// Leaves out the cells that the table has no column for.
void insert_row(SQLite::Database& database, const std::string& table, const AgentRecord& row);

void bind_value(SQLite::Statement& statement, int index, const AgentRecord::Value& value);

/// Rows are deleted by giving them a time.
bool is_marked_deleted(const AgentRecord& row);

/// What either store says of a session. Texts are empty where it says nothing.
struct SessionRow {
  std::string id;
  std::string title;
  std::string status;
  std::string cwd;
  std::string model;
  std::optional<Time> created_at;
  std::optional<Time> updated_at;
  bool is_deleted = false;

  bool is_working() const;
};

/// Empty for a row that does not parse, or has no id.
std::optional<SessionRow> interpret(const AgentRecord& record);

/// The rows that stand for sessions in one of the two stores. Throws `app-database`.
std::vector<AgentRecord> read_session_records(const Path& store);

/// Both stores, read again when either changes. Safe to share between threads.
class SessionRows {
 public:
  struct Stored {
    SessionRow row;
    Path store;
  };

  struct Snapshot {
    std::map<std::string, Stored> by_id;  ///< The new store beats the old.
    std::vector<Warning> warnings;
    std::vector<ChangeProbe> probes;

    const SessionRow* find(const std::string& id) const;
  };

  explicit SessionRows(const Folders& folders) : stores_{folders.new_store(), folders.old_store()} {}

  std::shared_ptr<const Snapshot> current();

 private:
  std::vector<Path> stores_;
  std::mutex mutex_;
  std::shared_ptr<const Snapshot> snapshot_;
};

}  // namespace wi::workbuddy
