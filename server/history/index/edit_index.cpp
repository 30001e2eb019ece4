#include "history/index/edit_index.h"

#include <map>
#include <tuple>
#include <utility>

namespace wi {
namespace {

constexpr const char* kEditSchema = R"(
  CREATE TABLE IF NOT EXISTS edits (
    log_key INTEGER NOT NULL REFERENCES logs ON DELETE CASCADE, entry INTEGER NOT NULL, path TEXT NOT NULL,
    moved_from TEXT NOT NULL, name TEXT NOT NULL, turn INTEGER NOT NULL, step INTEGER NOT NULL,
    log_source INTEGER NOT NULL, log_offset INTEGER NOT NULL, lines_before INTEGER NOT NULL);
  CREATE INDEX IF NOT EXISTS edits_by_log ON edits (log_key, entry);
  CREATE INDEX IF NOT EXISTS edits_by_name ON edits (name);
)";

EntryIndex::Batch read_edited_paths(const IndexedLog& log, const OpenLog& open_log,
                                    const OutlineEntry& first) {
  std::map<std::tuple<std::int64_t, std::string, std::string>, OutlineEntry> rows;
  OutlineEntry last = read_edits(open_log, log.undone_lines, log.cwd, {first}, [&](const LoggedEdit& logged) {
    rows.try_emplace({logged.entry.index, logged.edit.path, ""}, logged.entry);
    if (!logged.edit.moved_to.empty())
      rows.try_emplace({logged.entry.index, logged.edit.moved_to, logged.edit.path}, logged.entry);
  });
  return {std::move(last),
          [rows = std::move(rows)](Database& database, std::int64_t key, std::int64_t first_entry) {
            database.run("DELETE FROM edits WHERE log_key = ? AND entry >= ?", key, first_entry);
            for (const auto& [row, entry] : rows) {
              const auto& [index, path, moved_from] = row;
              database.run("INSERT INTO edits VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", key, index, path,
                           moved_from, path.substr(path.find_last_of("/\\") + 1), entry.turn, entry.step,
                           entry.position.source, static_cast<std::int64_t>(entry.position.offset),
                           entry.position.lines_before);
            }
          }};
}

}  // namespace

EditIndex::EditIndex(Agents agents, const std::optional<Path>& state_folder)
    : EntryIndex(std::move(agents), index_file(state_folder, "-edits"), kEditSchema, read_edited_paths) {}

std::vector<EditIndex::Match> EditIndex::find(std::span<const IndexedLog> logs,
                                              const std::string& file_name) {
  std::vector<Match> matches;
  look_up(logs, [&](Database& database, const LogsByKey& by_key) {
    matches.clear();
    auto rows = database.query(
        "SELECT log_key, path, moved_from, entry, turn, step, log_source, log_offset, lines_before FROM edits"
        " WHERE name = ?",
        file_name);
    while (rows.next_row()) {
      const auto log = by_key.find(rows.integer(0));
      if (log == by_key.end()) continue;
      const LogPosition position{rows.integer(6), static_cast<std::uint64_t>(rows.integer(7)),
                                 rows.integer(8)};
      matches.push_back({log->second,
                         rows.bytes(1),
                         rows.bytes(2),
                         {.index = rows.integer(3),
                          .turn = rows.integer(4),
                          .step = rows.integer(5),
                          .position = position}});
    }
  });
  return matches;
}

}  // namespace wi
