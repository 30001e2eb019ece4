#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "agents/agent_database.h"
#include "base/error.h"
#include "base/fs/file.h"
#include "session/event.h"

/// This file reads and changes WorkBuddy's own SQLite databases, which are called stores here. Their tables
/// and columns differ from release to release. A function that opens a store throws `app-database`.
namespace wi::workbuddy {

constexpr const char* kOldStore = "codebuddy-sessions.vscdb";
constexpr const char* kNewStore = "workbuddy.db";
/// This folder of `Folders::app` has a subfolder of artifacts for each session in the old store.
constexpr std::string_view kBrainFolder = "User/globalStorage/tencent-cloud.coding-copilot/brain";

/// One machine can hold both generations of WorkBuddy's storage.
struct Folders {
  Path home;      ///< WorkBuddy keeps its data here from release 5 on.
  Path projects;  ///< It holds the transcripts.
  Path app;       ///< WorkBuddy kept its data here before release 5.

  Path old_store() const { return app / kOldStore; }
  Path new_store() const { return home / kNewStore; }
};

/// Returns each row of `table` that meets `condition`, as a record without a session id. Returns no rows if
/// the file or the table is missing. It leaves no file behind.
std::vector<AgentRecord> read_table(const Path& file, const std::string& table,
                                    const std::string& condition = "1");

/// WorkBuddy deletes a row by setting its `deleted_at`.
bool is_marked_deleted(const AgentRecord& row);

/// Holds what either store says about a session. A text that the store lacks is empty.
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

/// Returns nothing if the record does not parse or has no id.
std::optional<SessionRow> parse_session_row(const AgentRecord& record);

/// Returns the session rows of one of the two stores.
std::vector<AgentRecord> read_session_records(const Path& store);

/// Caches the session rows of both stores, and reads them again when either changes. It is thread-safe.
class SessionRowCache {
 public:
  struct StoredRow {
    SessionRow row;
    Path store;
  };

  struct Snapshot {
    /// If both stores have an id, the new store's row is kept.
    std::map<std::string, StoredRow> by_id;
    std::vector<Warning> warnings;
    std::vector<ChangeProbe> probes;

    const SessionRow* find(const std::string& id) const;
  };

  explicit SessionRowCache(const Folders& folders) : stores_{folders.new_store(), folders.old_store()} {}

  std::shared_ptr<const Snapshot> current();

 private:
  std::vector<Path> stores_;
  std::mutex mutex_;
  std::shared_ptr<const Snapshot> snapshot_;
};

}  // namespace wi::workbuddy
