#pragma once

#include <map>
#include <string>

#include "base/file.h"

namespace wi::codex {

constexpr const char* kThreadNamesFile = "session_index.jsonl";

struct ThreadName {
  std::string name;
  std::string updated_at;
};

/// By the thread's id. Its last line in the file counts.
std::map<std::string, ThreadName> read_thread_names(const Path& home);

}  // namespace wi::codex
