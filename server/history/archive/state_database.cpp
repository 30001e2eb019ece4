#include "history/archive/state_database.h"

#include <array>

#include "base/log.h"

namespace wi {
namespace {

/// Add new migrations at the end, and never change one that has been released. A file's `user_version` counts
/// the migrations that it has had.
constexpr std::array kMigrations{
    R"(CREATE TABLE kept_sessions (
         key INTEGER PRIMARY KEY,
         agent TEXT NOT NULL, log_folder TEXT NOT NULL, id TEXT NOT NULL, parent_id TEXT NOT NULL,
         status INTEGER NOT NULL,
         title TEXT NOT NULL, cwd TEXT NOT NULL, is_subagent INTEGER NOT NULL, began_at INTEGER NOT NULL,
         UNIQUE (agent, log_folder, id, parent_id, began_at));
       CREATE TABLE kept_calls (key INTEGER PRIMARY KEY REFERENCES kept_sessions ON DELETE CASCADE, ledger BLOB NOT NULL))",
    R"(CREATE TABLE rules (id INTEGER PRIMARY KEY AUTOINCREMENT, definition TEXT NOT NULL, is_enabled INTEGER NOT NULL);
       CREATE TABLE disabled_config_rules (definition TEXT PRIMARY KEY);
       CREATE TABLE streaks (caller TEXT PRIMARY KEY, digest INTEGER NOT NULL, count INTEGER NOT NULL, time INTEGER NOT NULL);
       CREATE TABLE steps (caller TEXT PRIMARY KEY, until INTEGER NOT NULL);
       CREATE TABLE hits (
         id INTEGER PRIMARY KEY AUTOINCREMENT, time INTEGER NOT NULL, rule_id TEXT NOT NULL, rule TEXT NOT NULL,
         state TEXT NOT NULL, message TEXT NOT NULL, held_until INTEGER NOT NULL, answered_at INTEGER NOT NULL, report TEXT NOT NULL,
         gate TEXT NOT NULL, task_id TEXT NOT NULL, agent TEXT NOT NULL, session_id TEXT NOT NULL, subagent_id TEXT NOT NULL,
         turn_id TEXT NOT NULL, cwd TEXT NOT NULL, tool TEXT NOT NULL, arguments TEXT NOT NULL, call_id TEXT NOT NULL);
       CREATE INDEX hits_by_state ON hits (state, session_id, turn_id);
       CREATE TABLE tasks (
         key INTEGER PRIMARY KEY AUTOINCREMENT, id TEXT NOT NULL UNIQUE COLLATE NOCASE, title TEXT NOT NULL, status TEXT NOT NULL, reason TEXT NOT NULL,
         created_at INTEGER NOT NULL, started_at INTEGER NOT NULL, closed_at INTEGER NOT NULL, waiting_since INTEGER NOT NULL,
         retries INTEGER NOT NULL, alerts INTEGER NOT NULL, folder TEXT NOT NULL, retry TEXT NOT NULL, on_end TEXT NOT NULL,
         has_on_end_run INTEGER NOT NULL, on_end_error TEXT NOT NULL, notice INTEGER NOT NULL);
       CREATE TABLE task_sessions (task INTEGER NOT NULL REFERENCES tasks, session_id TEXT NOT NULL, UNIQUE (task, session_id));
       CREATE TABLE task_lines (task INTEGER NOT NULL REFERENCES tasks, time INTEGER NOT NULL, kind TEXT NOT NULL, actor TEXT NOT NULL, text TEXT NOT NULL);
       CREATE INDEX task_lines_by_task ON task_lines (task);
       CREATE TABLE notices (id INTEGER PRIMARY KEY AUTOINCREMENT, hit INTEGER UNIQUE, queued_at INTEGER NOT NULL, url TEXT NOT NULL, body TEXT NOT NULL,
         state TEXT NOT NULL, error TEXT NOT NULL))",
    // From this format on, a ledger may hold billing facts and logged costs. Earlier ones read as having
    // none.
    R"(CREATE TABLE limit_readings (
         agent TEXT NOT NULL, window_minutes INTEGER NOT NULL, used_percent REAL NOT NULL, resets_at INTEGER,
         seen_at INTEGER NOT NULL, session_id TEXT NOT NULL, PRIMARY KEY (agent, window_minutes));
       CREATE TABLE budget_spending (
         budget TEXT PRIMARY KEY, period_start INTEGER NOT NULL, dollars REAL, checked_at INTEGER NOT NULL);
       CREATE TABLE approval_requests (
         agent TEXT NOT NULL, session_id TEXT NOT NULL, subagent_id TEXT NOT NULL, time INTEGER NOT NULL,
         is_question INTEGER NOT NULL, text TEXT NOT NULL, PRIMARY KEY (agent, session_id, subagent_id)))",
    R"(ALTER TABLE streaks ADD COLUMN recent TEXT NOT NULL DEFAULT '';
       ALTER TABLE hits ADD COLUMN cause TEXT NOT NULL DEFAULT '';
       UPDATE notices SET url = '')",
};

}  // namespace

StateDatabase::StateDatabase(const Path& state_folder, std::chrono::milliseconds timeout)
    : Database(file_in(state_folder), timeout) {
  // Earlier formats stored the webhook's URL, which is a secret and would stay in the file's free space.
  constexpr std::size_t kFirstFormatWithoutUrls = 4;
  if (migrate(kMigrations) >= kFirstFormatWithoutUrls || !query("SELECT 1 FROM notices").next_row()) return;
  try {
    purge_deleted_rows();
  } catch (const std::runtime_error& error) {
    log::warning(std::string("state.db may still hold the webhook's URL in its free space: ") + error.what());
  }
}

StateDatabase::StateDatabase(const Path& state_folder, ReadOnly tag) : Database(file_in(state_folder), tag) {
  if (version() > kMigrations.size()) throw std::runtime_error("a later release has changed its format");
}

StateDatabase::StateDatabase() : Database(std::nullopt) {
  migrate(kMigrations);
}

std::string StateDatabase::explain(const Path& state_folder, const std::exception& error) {
  return is_disk_full(state_folder) ? "the disk is full where " + state_folder.string() + " is"
                                    : error.what();
}

}  // namespace wi
