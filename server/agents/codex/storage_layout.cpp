#include <algorithm>
#include <iterator>
#include <utility>

#include "agents/agent_database.h"
#include "agents/codex/agent.h"
#include "agents/codex/rollout_file.h"
#include "agents/codex/thread_names.h"
#include "agents/codex/thread_tables.h"
#include "base/fs/atomic_write.h"
#include "base/fs/lock_file.h"
#include "base/json.h"

namespace wi::codex {
namespace {

/// Holds each database's write lock until `finish` has returned, and commits only then. So a database that is
/// busy or damaged stops the removal before any row has gone. `rows` gains what is removed.
void remove_from_databases(std::span<const Path> files, const SessionKeys& keys,
                           std::vector<AgentRecord>& rows, const std::function<void()>& finish) {
  if (files.empty()) return finish();
  change_database(files.front(), [&](SQLite::Database& database) {
    const ThreadTables tables(database, keys);
    std::ranges::move(tables.read(database, files.front().filename()), std::back_inserter(rows));
    tables.remove(database);
    remove_from_databases(files.subspan(1), keys, rows, finish);
  });
}

class CodexStorageLayout final : public StorageLayout {
 public:
  CodexStorageLayout(Path home, Path sessions) : home_(std::move(home)), sessions_(std::move(sessions)) {}

  std::vector<StorageRoot> roots() const override {
    using enum StorageCategory;
    return {{"sessions",
             sessions_,
             {
                 {R"(*/*/*/rollout-????-??-??T??-??-??-{id}.jsonl*)", Sessions, FileRole::Log},
                 {R"(rollout-????-??-??T??-??-??-{id}.jsonl*)", Sessions, FileRole::Log},
             }},
            {"home",
             home_,
             {
                 {R"(archived_sessions/rollout-????-??-??T??-??-??-{id}.jsonl*)", Sessions, FileRole::Log},
                 {"log/", DiagnosticLogs},
             }}};
  }

  /// A reverted thread's later files have the rollout's id after the thread's.
  std::string id_from_name(std::string_view name) const override {
    return std::string(name.substr(0, name.find('_')));
  }

  std::string segment_id_of(const Path& log) const override {
    return parse_rollout_name(log.filename().native()).value_or(RolloutName{}).rollout_id;
  }

  std::optional<std::string> base_segment_of(const Path& log) const override { return base_rollout_of(log); }

  /// A lock file can outlive its writer, so the lock itself is tested. Codex opens no thread while the
  /// coordination lock is held, so the test cannot make a resume fail.
  bool is_locked(const std::string& id) const override {
    const Path lock = writer_lock_of(home_, id);
    if (!is_plain_name(id) || !status_of(lock)) return false;
    const std::optional<FileHandle> coordination =
        try_to_lock_file(lock.parent_path() / ".coordination.lock", std::chrono::seconds(2));
    return !coordination || !try_to_lock_file(lock);
  }

  std::vector<AgentRecord> history_rows(const SessionKeys& keys) const override {
    std::vector<AgentRecord> rows;
    for (const Path& file : thread_databases(database_folder(home_))) {
      read_database(file, [&](const SQLite::Database& database) {
        std::ranges::move(ThreadTables(database, keys).read(database, file.filename()),
                          std::back_inserter(rows));
      });
    }
    std::ranges::move(read_name_lines(home_, keys.ids), std::back_inserter(rows));
    return rows;
  }

  void remove_history_rows(const SessionKeys& keys, const RowSaver& save) const override {
    std::vector<AgentRecord> rows;
    remove_from_databases(thread_databases(database_folder(home_)), keys, rows, [&] {
      remove_name_lines(home_, keys.ids, [&](const std::vector<AgentRecord>& names) {
        rows.insert(rows.end(), names.begin(), names.end());
        save(rows);
      });
    });
  }

  RestoredRows restore_history_rows(const SessionKeys& keys,
                                    std::span<const AgentRecord> rows) const override {
    std::map<std::string, std::vector<AgentRecord>> rows_by_store;
    for (const AgentRecord& row : rows) rows_by_store[row.store].push_back(row);
    const std::vector<Path> databases = thread_databases(database_folder(home_));

    RestoredRows restored;
    for (const auto& entry : rows_by_store) {
      const std::string& store = entry.first;
      const auto file =
          std::ranges::find(databases, store, [](const Path& each) { return each.filename().string(); });
      std::size_t count = 0;
      if (store == kThreadNamesFile) {
        count = restore_name_lines(home_, keys.ids, entry.second);
      } else if (file != databases.end()) {
        change_database(*file, [&](SQLite::Database& database) {
          count = ThreadTables(database, keys).restore(database, entry.second);
        });
      } else {
        restored.why_not[store] = "Codex has no such database here: use Codex once, and restore again";
      }
      if (count > 0) restored.counts[store] = count;
      if (count == 0) restored.why_not.emplace(store, kAlreadyThere);
    }
    return restored;
  }

  /// Backups of release 0.1.0 hold a thread's name as a record, and no history rows.
  bool is_valid(const AgentRecord& record) const override { return record.store == kThreadNamesFile; }

  std::optional<std::string> restore_record(const AgentRecord& record) const override {
    if (read_thread_names(home_).contains(record.session_id)) return std::string(kAlreadyThere);
    const Json line = Json::object({{"id", record.session_id},
                                    {"thread_name", record.text("thread_name")},
                                    {"updated_at", record.text("updated_at")}});
    create_private_folder(home_);
    append_line(home_ / kThreadNamesFile, line.text());
    return std::nullopt;
  }

 private:
  Path home_;
  Path sessions_;
};

}  // namespace

std::unique_ptr<const StorageLayout> create_storage_layout(const Path& home, const Path& sessions) {
  return std::make_unique<CodexStorageLayout>(home, sessions);
}

}  // namespace wi::codex
