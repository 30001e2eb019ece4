#include "history/call_archive.h"

#include <fmt/format.h>

#include <array>
#include <stdexcept>
#include <unordered_map>
#include <utility>

#include "base/sqlite.h"

namespace wi {
namespace {

/// Add to the end, and never change one that has been released. A file's `user_version` counts those it has
/// had.
constexpr std::array kMigrations{
    R"(CREATE TABLE kept_sessions (
         key INTEGER PRIMARY KEY,
         agent TEXT NOT NULL, log_folder TEXT NOT NULL, id TEXT NOT NULL, parent_id TEXT NOT NULL,
         status INTEGER NOT NULL,
         title TEXT NOT NULL, cwd TEXT NOT NULL, is_subagent INTEGER NOT NULL, began_at INTEGER NOT NULL,
         UNIQUE (agent, log_folder, id, parent_id));
       CREATE TABLE kept_calls (key INTEGER PRIMARY KEY REFERENCES kept_sessions ON DELETE CASCADE, ledger BLOB NOT NULL))",
};

std::string name_of(std::string_view id, std::string_view parent_id) {
  return fmt::format("{}/{}", parent_id, id);
}

struct Kept {
  std::int64_t key = 0;
  std::int64_t status = 0;
};

std::unordered_map<std::string, Kept> kept_of(Database& database, const Agent& agent) {
  std::unordered_map<std::string, Kept> kept;
  auto rows = database.query(
      "SELECT id, parent_id, key, status FROM kept_sessions WHERE +agent = ? AND log_folder = ?",
      std::string(agent.name()), agent.log_folder().native());
  while (rows.next_row()) kept[name_of(rows.view(0), rows.view(1))] = {rows.integer(2), rows.integer(3)};
  return kept;
}

}  // namespace

CallArchive::CallArchive(Agents agents, const std::optional<Path>& state_folder)
    : agents_(std::move(agents)),
      file_(state_folder ? std::optional(*state_folder / "state.db") : std::nullopt) {}

void CallArchive::keep(std::span<const Shelved> logs, Surveyor& surveyor) {
  use([&](Database& database) {
    std::vector<const Shelved*> changed;
    for (const auto& agent : agents_) {
      auto kept = kept_of(database, *agent);
      for (const Shelved& log : logs) {
        if (log.source != agent || !log.is_readable || log.updated_at == 0) continue;
        if (kept[name_of(log.id, log.parent_id)].status != log.status.digest()) changed.push_back(&log);
      }
    }
    if (changed.empty()) return;

    auto transaction = database.begin_writing();
    for (const Shelved* log : changed) {
      const Ledger ledger = surveyor.ledger(*log);
      // A log that has just gone reads as one without calls.
      if (ledger.lines.empty() && !status_of(log->log)) continue;
      database.run("INSERT OR REPLACE INTO kept_sessions VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                   std::string(log->agent), log->source->log_folder().native(), log->id, log->parent_id,
                   log->status.digest(), log->title, log->cwd, std::int64_t{log->is_subagent ? 1 : 0},
                   log->began_at);
      database.run("INSERT INTO kept_calls VALUES (?, ?)", database.last_key(),
                   Database::Blob{ledger.pack()});
    }
    transaction.commit();
  });
}

std::vector<Account> CallArchive::gone(std::span<const Shelved> logs) {
  std::vector<Account> accounts;
  use([&](Database& database) {
    const auto snapshot = database.begin_reading();
    std::size_t damaged = 0;
    for (const auto& agent : agents_) {
      auto kept = kept_of(database, *agent);
      for (const Shelved& log : logs) {
        if (log.source == agent && log.is_readable && log.updated_at != 0)
          kept.erase(name_of(log.id, log.parent_id));
      }
      for (const auto& [name, session] : kept) {
        auto row = database.query(
            "SELECT id, title, cwd, parent_id, is_subagent, began_at, ledger"
            " FROM kept_sessions JOIN kept_calls USING (key) WHERE key = ?",
            session.key);
        std::optional<Ledger> ledger = row.next_row() ? Ledger::unpack(row.view(6)) : std::nullopt;
        if (!ledger) ++damaged;
        if (!ledger) continue;
        const Card card{agent->name(), row.bytes(0),        row.bytes(1),  row.bytes(2),
                        row.bytes(3),  row.integer(4) != 0, row.integer(5)};
        accounts.push_back({card, std::move(*ledger), /*is_log_gone=*/true});
      }
    }
    if (damaged > 0)
      throw std::runtime_error(fmt::format("the calls of {} sessions in it are damaged", damaged));
  });
  return accounts;
}

std::optional<Warning> CallArchive::warning() {
  const std::scoped_lock lock(mutex_);
  return warning_;
}

void CallArchive::use(const std::function<void(Database&)>& work) {
  if (!file_) return;
  std::optional<Warning> warning;
  try {
    Database database(file_);
    database.migrate(kMigrations);
    work(database);
  } catch (const std::runtime_error& error) {
    warning = {"state-unavailable", fmt::format("{} cannot be used ({}), so reports may lack the calls of "
                                                "deleted logs. If it is damaged, move it away.",
                                                file_->string(), error.what())};
  }
  const std::scoped_lock lock(mutex_);
  warning_ = std::move(warning);
}

}  // namespace wi
