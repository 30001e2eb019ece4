#pragma once

#include <map>
#include <string>

#include "base/fs/folder.h"

namespace wi::codex {

constexpr const char* kThreadNamesFile = "session_index.jsonl";

struct ThreadName {
  std::string name;
  std::string updated_at;
};

/// Returns the names by thread id. A thread is Codex's word for a session, and its last line in the file
/// counts.
std::map<std::string, ThreadName> read_thread_names(const Path& home);

}  // namespace wi::codex
