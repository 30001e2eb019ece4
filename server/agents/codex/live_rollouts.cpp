#include "agents/codex/live_rollouts.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "agents/codex/rollout_file.h"
#include "agents/workbuddy/app_database.h"
#include "base/fs/folder.h"
#include "base/text/text.h"

namespace wi::codex {
namespace {

/// The number in the name rises when Codex changes the tables.
Path newest_state_database(const Path& home) {
  std::string newest;
  for (const FolderEntry& entry : entries_of(home)) {
    if (matches_glob(entry.name, "state_*.sqlite") && natural_less(newest, entry.name)) newest = entry.name;
  }
  return home / newest;
}

std::string as_hex_literal(std::string_view text) {
  return fmt::format("CAST(x'{:02x}' AS TEXT)",
                     fmt::join(std::vector<unsigned char>(text.begin(), text.end()), ""));
}

}  // namespace

std::map<std::string, std::string> live_rollout_names(const Path& home,
                                                      const std::vector<std::string>& thread_ids) {
  if (thread_ids.empty()) return {};
  std::vector<std::string> literals;
  literals.reserve(thread_ids.size());
  for (const std::string& id : thread_ids) literals.push_back(as_hex_literal(id));
  std::map<std::string, std::string> names;
  try {
    for (const AgentRecord& row : workbuddy::read_table(
             newest_state_database(home), "threads", fmt::format("id IN ({})", fmt::join(literals, ", ")))) {
      const std::string path = row.text("rollout_path");
      names[row.text("id")] =
          without_compression_ending(std::string_view(path).substr(path.find_last_of("/\\") + 1));
    }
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
