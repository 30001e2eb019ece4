#include "history/archive/call_archive.h"

#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <map>
#include <stdexcept>
#include <tuple>
#include <unordered_set>
#include <utility>

#include "history/archive/state_database.h"

namespace wi {
namespace {

/// Which session a log holds. A log that was deleted and begun anew under its old id holds another.
using Identity = std::tuple<Time, std::string_view, std::string_view, std::string_view>;

Identity identity_of(const SessionMetadata& metadata) {
  return {metadata.began_at, metadata.agent, metadata.id, metadata.parent_id};
}

struct Gone {
  const Agent* agent = nullptr;
  std::int64_t key = 0;
};

/// The logs against what has been kept of them.
struct Comparison {
  std::vector<const IndexedLog*> changed;
  std::vector<Gone> gone;
};

Comparison compare(Database& database, const Agents& agents, std::span<const IndexedLog> logs) {
  // Of several logs with one identity, the longest has the most calls.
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
    if (log && log.mapped()->status.digest() != rows.integer(1)) comparison.changed.push_back(log.mapped());
  }
  for (const auto& [identity, log] : unseen) comparison.changed.push_back(log);
  return comparison;
}

bool share_a_call(const Ledger& one, const Ledger& other) {
  std::unordered_set<ModelCallKey> keys;
  for (const LedgerLine& line : one.lines) keys.insert(line.key);
  return std::ranges::any_of(
      other.lines, [&](const LedgerLine& line) { return line.key != 0 && keys.contains(line.key); });
}

/// A log's beginning also moves when it is rewritten, or while a fork is still copying. That is no new
/// session.
void forget_earlier_states(Database& database, const IndexedLog& log, const Ledger& ledger) {
  std::vector<std::int64_t> outdated;
  {
    auto rows = database.query(
        "SELECT key, ledger FROM kept_sessions JOIN kept_calls USING (key)"
        " WHERE agent = ? AND log_folder = ? AND id = ? AND (parent_id, began_at) <> (?, ?)",
        log.agent, log.source->log_folder(), log.id, log.parent_id, log.began_at);
    while (rows.next_row()) {
      const std::optional<Ledger> kept = Ledger::unpack(rows.view(1));
      if (kept && share_a_call(*kept, ledger)) outdated.push_back(rows.integer(0));
    }
  }
  for (const std::int64_t key : outdated) database.run("DELETE FROM kept_sessions WHERE key = ?", key);
}

void store_calls(Database& database, const IndexedLog& log, const Ledger& ledger) {
  // A log that has just gone reads as one without calls.
  if (ledger.lines.empty() && !log.source->status_of_log(log.log)) return;
  forget_earlier_states(database, log, ledger);
  database.run("INSERT OR REPLACE INTO kept_sessions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)", log.agent,
               log.source->log_folder(), log.id, log.parent_id, log.status.digest(), log.title, log.cwd,
               log.is_subagent, log.began_at);
  database.run("INSERT INTO kept_calls VALUES (?, ?)", database.last_key(), Database::Blob{ledger.pack()});
}

/// A log folder that no longer exists, and that had a session which this one has, is this one before a move.
void follow_moves(Database& database, const Agent& agent) {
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

std::vector<Gone> catch_up(Database& database, const Agents& agents, std::span<const IndexedLog> logs,
                           SummaryIndexer& summary_indexer) {
  Comparison comparison = compare(database, agents, logs);
  if (comparison.changed.empty()) return std::move(comparison.gone);

  // The surveyor may keep us waiting, and a breakpoint in another process must not wait for that.
  std::vector<Ledger> ledgers;
  ledgers.reserve(comparison.changed.size());
  for (const IndexedLog* log : comparison.changed) ledgers.push_back(summary_indexer.ledger(*log));

  auto transaction = database.begin_writing();
  for (std::size_t index = 0; index < ledgers.size(); ++index)
    store_calls(database, *comparison.changed[index], ledgers[index]);
  for (const auto& agent : agents) follow_moves(database, *agent);
  transaction.commit();
  return compare(database, agents, logs).gone;
}

}  // namespace

CallArchive::CallArchive(Agents agents, const std::optional<Path>& state_folder)
    : agents_(std::move(agents)), state_folder_(state_folder) {}

void CallArchive::keep(std::span<const IndexedLog> logs, SummaryIndexer& summary_indexer) {
  use([&](Database& database) { catch_up(database, agents_, logs, summary_indexer); });
}

CallArchive::Recalled CallArchive::keep_and_recall(std::span<const IndexedLog> logs,
                                                   SummaryIndexer& summary_indexer) {
  Recalled recalled;
  use([&](Database& database) {
    std::size_t damaged = 0;
    for (const auto& [agent, key] : catch_up(database, agents_, logs, summary_indexer)) {
      auto row = database.query(
          "SELECT id, title, cwd, parent_id, is_subagent, began_at, ledger"
          " FROM kept_sessions JOIN kept_calls USING (key) WHERE key = ?",
          key);
      if (!row.next_row()) {  // another process has just replaced it
        recalled.last_key = std::numeric_limits<std::int64_t>::max();
        continue;
      }
      recalled.last_key = std::max(recalled.last_key, key);
      const SessionMetadata metadata{agent->name(), row.bytes(0), row.bytes(1),  row.bytes(2),
                                     row.bytes(3),  row.flag(4),  row.integer(5)};
      std::optional<Ledger> ledger = Ledger::unpack(row.view(6));
      if (ledger) recalled.calls_by_log.push_back({metadata, std::move(*ledger), /*is_log_gone=*/true});
      if (!ledger) ++damaged;
    }
    if (damaged > 0)
      throw std::runtime_error(fmt::format("the calls of {} sessions in it are damaged", damaged));
  });
  return recalled;
}

std::int64_t CallArchive::last_key() {
  if (!state_folder_) return 0;
  try {
    StateDatabase database(*state_folder_);
    auto row = database.query("SELECT max(key) FROM kept_sessions");
    row.next_row();
    return row.integer(0);
  } catch (const std::runtime_error&) {
    return 0;  // keeping says what is wrong
  }
}

std::optional<Warning> CallArchive::warning() {
  const std::scoped_lock lock(mutex_);
  return warning_;
}

void CallArchive::use(const std::function<void(Database&)>& work) {
  if (!state_folder_) return;
  std::optional<Warning> warning;
  try {
    const std::scoped_lock turn(turn_);
    StateDatabase database(*state_folder_);
    work(database);
  } catch (const std::runtime_error& error) {
    warning = {"state-unavailable",
               fmt::format("{} cannot be used ({}), so reports may lack the calls of "
                           "deleted logs. If it is damaged, move it away.",
                           StateDatabase::file_in(*state_folder_).string(), error.what())};
  }
  const std::scoped_lock lock(mutex_);
  warning_ = std::move(warning);
}

}  // namespace wi
