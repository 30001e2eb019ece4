#pragma once

#include <map>
#include <string>

#include "agents/storage_layout.h"

namespace wi::codex {

constexpr const char* kThreadNamesFile = "session_index.jsonl";

struct ThreadName {
  std::string name;
  std::string updated_at;
};

/// Returns the names by thread id. A thread is Codex's word for a session, and its last line in the file
/// counts.
std::map<std::string, ThreadName> read_thread_names(const Path& home);

/// Returns a history row for each line that names one of these threads, with the line's text and number.
std::vector<AgentRecord> read_name_lines(const Path& home, const std::set<std::string>& ids);

/// Passes those rows to `save`, and then rewrites the file without them, under Codex's own lock.
void remove_name_lines(const Path& home, const std::set<std::string>& ids,
                       const StorageLayout::RowSaver& save);

/// Puts the lines of these threads back where they were, unless the thread has a name by now. Returns how
/// many it wrote.
std::size_t restore_name_lines(const Path& home, const std::set<std::string>& ids,
                               std::span<const AgentRecord> rows);

}  // namespace wi::codex
