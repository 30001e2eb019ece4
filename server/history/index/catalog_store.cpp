#include "history/index/catalog_store.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "base/hash.h"
#include "base/sqlite.h"
#include "history/index/saved_state.h"

namespace wi {
namespace {

// `agent` is a position among the scope's agents. Emptying the trash erases rows by the column `log`.
constexpr const char* kCatalogSchema = R"(
  CREATE TABLE IF NOT EXISTS catalog (
    scope INTEGER NOT NULL, id TEXT NOT NULL, agent INTEGER NOT NULL, id_from_path TEXT NOT NULL, log TEXT NOT NULL,
    is_copy INTEGER NOT NULL, start BLOB NOT NULL, status INTEGER NOT NULL, parent_id TEXT NOT NULL,
    folder TEXT NOT NULL, UNIQUE (scope, id));
  CREATE INDEX IF NOT EXISTS catalog_by_parent ON catalog (scope, parent_id);
  CREATE INDEX IF NOT EXISTS catalog_by_folder ON catalog (scope, folder);
  CREATE TABLE IF NOT EXISTS probes (
    scope INTEGER NOT NULL, session TEXT NOT NULL, path TEXT NOT NULL, digest INTEGER,
    PRIMARY KEY (scope, session, path)) WITHOUT ROWID;
)";

std::int64_t scope_of(const Agents& agents) {
  std::string homes;
  for (const auto& agent : agents)
    homes += fmt::format("{} {} {}\n", agent->name(), agent->home().native(), agent->log_folder().native());
  return static_cast<std::int64_t>(quick_hash(homes));
}

bool has_any_probe_changed(Database& database, std::int64_t scope, const std::string& session) {
  auto rows =
      database.query("SELECT path, digest FROM probes WHERE scope = ? AND session = ?", scope, session);
  while (rows.next_row()) {
    if (rows.is_null(1) || ChangeProbe(rows.bytes(0), rows.integer(1)).may_have_changed()) return true;
  }
  return false;
}

/// `rows` must select every column of the catalog.
void append_entries(Database::Query rows, const Agents& agents, std::vector<CatalogEntry>& entries) {
  while (rows.next_row()) {
    const auto position = static_cast<std::size_t>(rows.integer(2));
    if (position >= agents.size()) throw CorruptCache("a session has no agent");
    entries.push_back({.agent = agents[position],
                       .id = rows.bytes(1),
                       .id_from_path = rows.bytes(3),
                       .log = rows.bytes(4),
                       .start = load_start(rows.view(6)),
                       .is_copy = rows.flag(5),
                       .is_log_current = agents[position]->traits().probes_notice_new_sources});
  }
}

}  // namespace

CatalogStore::CatalogStore(Agents agents, const Path& state_folder)
    : agents_(std::move(agents)),
      scope_(scope_of(agents_)),
      cache_(index_file(state_folder, "-catalog"), kCatalogSchema) {}

template <typename Found>
std::vector<Found> CatalogStore::if_current(const std::function<std::vector<Found>(Database&)>& look_up) {
  std::vector<Found> found;
  cache_.use([&](Database& database) {
    const auto snapshot = database.begin_reading();
    if (!has_any_probe_changed(database, scope_, "")) found = look_up(database);
  });
  return found;
}

std::vector<CatalogEntry> CatalogStore::family_of(const std::string& id) {
  return if_current<CatalogEntry>([&](Database& database) {
    std::vector<CatalogEntry> family;
    append_entries(database.query("SELECT * FROM catalog WHERE scope = ? AND id = ?", scope_, id), agents_,
                   family);
    if (family.empty() || has_any_probe_changed(database, scope_, family.front().id_from_path))
      return std::vector<CatalogEntry>();
    // Each log has one parent, so a cycle of them can only lead back to the first.
    for (std::size_t parent = 0; parent < family.size(); ++parent) {
      append_entries(database.query("SELECT * FROM catalog WHERE scope = ? AND parent_id = ? AND id <> ?",
                                    scope_, family[parent].id, id),
                     agents_, family);
    }
    return family;
  });
}

std::vector<std::string> CatalogStore::ids_containing(const std::string& text) {
  return if_current<std::string>([&](Database& database) {
    if (database.query("SELECT 1 FROM catalog WHERE scope = ? AND id = ?", scope_, text).next_row())
      return std::vector{text};
    std::vector<std::string> ids;
    auto rows = database.query("SELECT id FROM catalog WHERE scope = ? AND instr(id, ?)", scope_, text);
    while (rows.next_row()) ids.push_back(rows.bytes(0));
    return ids;
  });
}

std::vector<CatalogEntry> CatalogStore::begun_in(const std::function<bool(const std::string&)>& is_wanted) {
  return if_current<CatalogEntry>([&](Database& database) {
    std::vector<CatalogEntry> entries;
    // Stepping from one folder to the next skips the rows between them, which DISTINCT would read.
    for (std::string folder;;) {
      {
        auto next = database.query(
            "SELECT folder FROM catalog WHERE scope = ? AND folder > ? ORDER BY folder LIMIT 1", scope_,
            folder);
        if (!next.next_row()) return entries;
        folder = next.bytes(0);
      }
      if (!is_wanted(folder)) continue;
      append_entries(database.query("SELECT * FROM catalog WHERE scope = ? AND folder = ?", scope_, folder),
                     agents_, entries);
    }
  });
}

KnownStarts CatalogStore::known_starts() {
  KnownStarts known;
  cache_.use([&](Database& database) {
    known.clear();
    for (auto rows = database.query("SELECT log, status, start FROM catalog WHERE scope = ?", scope_);
         rows.next_row();)
      known.emplace(rows.bytes(0), KnownStart{rows.integer(1), load_start(rows.view(2))});
  });
  return known;
}

void CatalogStore::save(const SessionSnapshot& snapshot) {
  cache_.use([&](Database& database) {
    auto transaction = database.begin_writing();
    std::unordered_map<std::string, std::tuple<std::string, std::int64_t, bool>> stored;
    for (auto rows = database.query("SELECT id, log, status, is_copy FROM catalog WHERE scope = ?", scope_);
         rows.next_row();)
      stored.try_emplace(rows.bytes(0), rows.bytes(1), rows.integer(2), rows.flag(3));

    for (const auto& [id, entry] : snapshot.entries()) {
      const auto row = stored.extract(id);
      if (row && row.mapped() == std::tuple(entry.log, entry.status.digest(), entry.is_copy)) continue;
      const std::int64_t agent = std::ranges::find(agents_, entry.agent) - agents_.begin();
      database.run("INSERT OR REPLACE INTO catalog VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", scope_, id, agent,
                   entry.id_from_path, entry.log, entry.is_copy, Database::Blob{save_start(entry.start)},
                   entry.status.digest(), entry.parent_id(),
                   entry.start ? entry.start->cwd.value_or("") : "");
    }
    for (const auto& [id, row] : stored)
      database.run("DELETE FROM catalog WHERE scope = ? AND id = ?", scope_, id);

    database.run("DELETE FROM probes WHERE scope = ?", scope_);
    for (const auto& [session, probe] : snapshot.probes())
      database.run("INSERT OR IGNORE INTO probes VALUES (?, ?, ?, ?)", scope_, session, probe.path(),
                   probe.digest());
    transaction.commit();
  });
}

}  // namespace wi
