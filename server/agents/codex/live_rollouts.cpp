#include "agents/codex/live_rollouts.h"

#include "agents/agent_database.h"
#include "agents/codex/rollout_file.h"
#include "agents/codex/thread_tables.h"
#include "base/json.h"
#include "base/text/text.h"

namespace wi::codex {
namespace {

/// The number in the name rises when Codex changes the tables.
Path newest_state_database(const Path& home) {
  Path newest;
  for (const Path& file : thread_databases(database_folder(home))) {
    if (file.filename().native().starts_with("state_") && natural_less(newest.native(), file.native()))
      newest = file;
  }
  return newest;
}

}  // namespace

std::map<std::string, std::string> live_rollout_names(const Path& home,
                                                      const std::vector<std::string>& thread_ids) {
  const Path file = thread_ids.empty() ? Path() : newest_state_database(home);
  if (file.empty()) return {};
  std::map<std::string, std::string> names;
  try {
    read_database(file, [&](const SQLite::Database& database) {
      SQLite::Statement rows(
          database, "SELECT id, rollout_path FROM threads WHERE id IN (SELECT value FROM json_each(?))");
      rows.bind(1, Json::array(thread_ids).text());
      while (rows.executeStep()) {
        const std::string path = rows.getColumn(1).getString();
        names[rows.getColumn(0).getString()] =
            without_compression_ending(std::string_view(path).substr(path.find_last_of("/\\") + 1));
      }
    });
  } catch (const Error&) {
    return {};  // The newest file is then taken to be the live one.
  }
  return names;
}

std::vector<Path> live_rollout_database_files(const Path& home) {
  const Path database = newest_state_database(home);
  return {database, database.native() + "-wal"};
}

}  // namespace wi::codex
