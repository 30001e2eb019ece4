#pragma once

#include <set>
#include <string>
#include <string_view>

#include "features/storage/agent_storage.h"

/// An attachment is stored under its SHA-256, and a log names it by that.
namespace wi::storage {

/// Empty if its path has none.
std::string hash_of(const StoredItem& attachment);

/// Adds every SHA-256 that `log` spells out. False if not all of it could be read.
bool add_named_hashes(const Path& log, std::set<std::string, std::less<>>& hashes);

}  // namespace wi::storage
