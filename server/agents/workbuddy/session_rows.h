#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "agents/estate.h"
#include "agents/workbuddy/folders.h"
#include "base/error.h"
#include "session/event.h"

namespace wi::workbuddy {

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
std::optional<SessionRow> interpret(const Record& record);

/// The rows that stand for sessions in one of the two stores. Throws `app-database`.
std::vector<Record> read_session_records(const Path& store);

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
