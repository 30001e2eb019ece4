#include "history/archive/call_archive.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <map>
#include <stdexcept>
#include <tuple>
#include <unordered_set>
#include <utility>

#include "base/json.h"
#include "history/archive/state_database.h"
#include "history/index/cache_database.h"

namespace wi {
namespace {

/// Identifies the session in a log. A log that was deleted and begun anew under its old id holds another
/// session.
using Identity = std::tuple<Time, std::string_view, std::string_view, std::string_view>;

Identity identity_of(const SessionMetadata& metadata) {
  return {metadata.began_at, metadata.agent, metadata.id, metadata.parent_id};
}

/// A release that reads logs differently archives each of them again, so that calls which it newly finds are
/// kept.
std::int64_t archived_status(const IndexedLog& log) {
  return log.status.digest() ^ kIndexVersion;
}

struct DeletedSession {
  const Agent* agent = nullptr;
  std::int64_t key = 0;
};

/// Tells how the logs differ from the archive.
struct Comparison {
  std::vector<const IndexedLog*> changed;
  std::vector<DeletedSession> gone;
};

Comparison compare(Database& database, const Agents& agents, std::span<const IndexedLog> logs) {
  // If several logs have one identity, the longest has the most calls.
  std::map<Identity, const IndexedLog*> unseen;
  for (const IndexedLog& log : logs) {
    if (!log.is_readable || log.updated_at == 0) continue;
    const IndexedLog*& chosen = unseen[identity_of(log)];
    if (chosen == nullptr || chosen->status.size < log.status.size) chosen = &log;
  }

  Comparison comparison;
  auto rows =
      database.query("SELECT key, status, agent, log_folder, id, parent_id, began_at FROM kept_sessions");
  while (rows.next_row()) {
    const Agent* const agent = find_agent(agents, rows.view(2), rows.view(3));
    if (agent == nullptr) continue;
    const auto log = unseen.extract({rows.integer(6), agent->name(), rows.view(4), rows.view(5)});
    if (!log) comparison.gone.push_back({agent, rows.integer(0)});
    if (log && archived_status(*log.mapped()) != rows.integer(1)) comparison.changed.push_back(log.mapped());
  }
  for (const auto& [identity, log] : unseen) comparison.changed.push_back(log);
  return comparison;
}

bool have_a_call_in_common(const Ledger& one, const Ledger& other) {
  std::unordered_set<ModelCallKey> keys;
  for (const LedgerLine& line : one.lines) keys.insert(line.key);
  return std::ranges::any_of(
      other.lines, [&](const LedgerLine& line) { return line.key != 0 && keys.contains(line.key); });
}

/// A log's start time also changes when it is rewritten, or while a fork is still being copied. That makes no
/// new session, so the copies that were archived under the earlier identity are deleted.
void delete_outdated_copies(Database& database, const IndexedLog& log, const Ledger& ledger) {
  std::vector<std::int64_t> outdated;
  {
    auto rows = database.query(
        "SELECT key, ledger FROM kept_sessions JOIN kept_calls USING (key)"
        " WHERE agent = ? AND log_folder = ? AND id = ? AND (parent_id, began_at) <> (?, ?)",
        log.agent, log.source->log_folder(), log.id, log.parent_id, log.began_at);
    while (rows.next_row()) {
      const std::optional<Ledger> archived = Ledger::unpack(rows.view(1));
      if (archived && have_a_call_in_common(*archived, ledger)) outdated.push_back(rows.integer(0));
    }
  }
  for (const std::int64_t key : outdated) database.run("DELETE FROM kept_sessions WHERE key = ?", key);
}

void store_calls(Database& database, const IndexedLog& log, const Ledger& ledger) {
  // A log that has just gone reads as one without calls.
  if (ledger.lines.empty() && !log.source->status_of_log(log.log)) return;
  delete_outdated_copies(database, log, ledger);
  database.run("INSERT OR REPLACE INTO kept_sessions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)", log.agent,
               log.source->log_folder(), log.id, log.parent_id, archived_status(log), log.title, log.cwd,
               log.is_subagent, log.began_at);
  database.run("INSERT INTO kept_calls VALUES (?, ?)", database.last_key(), Database::Blob{ledger.pack()});
}

/// Takes over the rows of a log folder that has been moved. A folder counts as moved if it no longer exists
/// and had a session that the agent's present folder has.
void adopt_moved_log_folders(Database& database, const Agent& agent) {
  const std::string name(agent.name());
  const std::string folder = agent.log_folder();
  std::vector<std::string> former_folders;
  {
    auto rows = database.query(
        "SELECT DISTINCT log_folder FROM kept_sessions WHERE agent = ?1 AND log_folder <> ?2"
        " AND id IN (SELECT id FROM kept_sessions WHERE agent = ?1 AND log_folder = ?2)",
        name, folder);
    while (rows.next_row()) {
      if (!status_of(rows.bytes(0))) former_folders.push_back(rows.bytes(0));
    }
  }
  for (const std::string& former : former_folders) {
    database.run("UPDATE OR IGNORE kept_sessions SET log_folder = ? WHERE agent = ? AND log_folder = ?",
                 folder, name, former);
    database.run("DELETE FROM kept_sessions WHERE agent = ? AND log_folder = ?", name, former);
  }
}

std::vector<DeletedSession> catch_up(Database& database, const Agents& agents,
                                     std::span<const IndexedLog> logs, SummaryIndexer& summary_indexer) {
  Comparison comparison = compare(database, agents, logs);
  if (comparison.changed.empty()) return std::move(comparison.gone);

  // The ledgers are loaded before the write lock is taken. Loading can be slow, and a breakpoint in another
  // process must not wait for it.
  std::vector<Ledger> ledgers;
  ledgers.reserve(comparison.changed.size());
  for (const IndexedLog* log : comparison.changed) ledgers.push_back(summary_indexer.ledger(*log));

  auto transaction = database.begin_writing();
  for (std::size_t index = 0; index < ledgers.size(); ++index)
    store_calls(database, *comparison.changed[index], ledgers[index]);
  for (const auto& agent : agents) adopt_moved_log_folders(database, *agent);
  transaction.commit();
  return compare(database, agents, logs).gone;
}

}  // namespace

CallArchive::CallArchive(Agents agents, const std::optional<Path>& state_folder)
    : agents_(std::move(agents)), state_folder_(state_folder) {}

void CallArchive::update(std::span<const IndexedLog> logs, SummaryIndexer& summary_indexer) {
  with_database([&](Database& database) { catch_up(database, agents_, logs, summary_indexer); });
}

CallArchive::DeletedLogs CallArchive::update_and_load_deleted(std::span<const IndexedLog> logs,
                                                              SummaryIndexer& summary_indexer) {
  DeletedLogs deleted;
  with_database([&](Database& database) {
    std::size_t damaged = 0;
    for (const auto& [agent, key] : catch_up(database, agents_, logs, summary_indexer)) {
      auto row = database.query(
          "SELECT id, title, cwd, parent_id, is_subagent, began_at, ledger"
          " FROM kept_sessions JOIN kept_calls USING (key) WHERE key = ?",
          key);
      if (!row.next_row()) {  // Another process has just replaced the row.
        deleted.last_key = std::numeric_limits<std::int64_t>::max();
        continue;
      }
      deleted.last_key = std::max(deleted.last_key, key);
      const SessionMetadata metadata{agent->name(), row.bytes(0), row.bytes(1),  row.bytes(2),
                                     row.bytes(3),  row.flag(4),  row.integer(5)};
      std::optional<Ledger> ledger = Ledger::unpack(row.view(6));
      if (ledger) deleted.calls_by_log.push_back({metadata, std::move(*ledger), /*is_log_gone=*/true});
      if (!ledger) ++damaged;
    }
    if (damaged > 0)
      throw std::runtime_error(fmt::format("the calls of {} sessions in it are damaged", damaged));
  });
  return deleted;
}

std::int64_t CallArchive::last_key() {
  if (!state_folder_) return 0;
  try {
    StateDatabase database(*state_folder_);
    auto row = database.query("SELECT max(key) FROM kept_sessions");
    row.next_row();
    return row.integer(0);
  } catch (const std::runtime_error&) {
    return 0;  // The next update of the archive reports the failure as a warning.
  }
}

std::optional<Warning> CallArchive::warning() {
  const std::scoped_lock lock(warning_mutex_);
  return warning_;
}

void erase_archived_titles(Database& database, const std::set<std::string>& ids) {
  // A copy of a log, such as one that the agent has set aside, has the session's id and then a dot in its
  // name.
  database.run(R"(
    WITH RECURSIVE family (id) AS (
      SELECT value FROM json_each(?)
      UNION SELECT child.id FROM kept_sessions AS child JOIN family ON child.parent_id = family.id AND is_subagent)
    UPDATE kept_sessions SET title = '', status = 0
    WHERE id IN family OR (instr(id, '.') AND substr(id, 1, instr(id, '.') - 1) IN family))",
               Json::array(ids).text());
}

void CallArchive::with_database(const std::function<void(Database&)>& work) {
  if (!state_folder_) return;
  std::optional<Warning> warning;
  try {
    const std::scoped_lock database_lock(database_mutex_);
    StateDatabase database(*state_folder_);
    work(database);
  } catch (const std::runtime_error& error) {
    warning = {
        "state-unavailable",
        fmt::format("{} cannot be used ({}), so reports may lack the calls of deleted logs. {}",
                    StateDatabase::file_in(*state_folder_).string(),
                    StateDatabase::explain(*state_folder_, error),
                    is_disk_full(*state_folder_) ? "Free some space." : "If it is damaged, move it away.")};
  }
  const std::scoped_lock lock(warning_mutex_);
  warning_ = std::move(warning);
}

}  // namespace wi
