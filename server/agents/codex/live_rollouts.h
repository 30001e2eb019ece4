#pragma once

#include <map>
#include <string>
#include <vector>

#include "base/fs/path.h"

namespace wi::codex {

/// Codex's database says which of a reverted thread's files is the live one. This returns that file's name,
/// without the ending of a compressed file, for each of `thread_ids` that the database has. It returns none
/// if the database cannot be read.
std::map<std::string, std::string> live_rollout_names(const Path& home,
                                                      const std::vector<std::string>& thread_ids);

/// Returns the files of which one changes whenever that database does.
std::vector<Path> live_rollout_database_files(const Path& home);

}  // namespace wi::codex
