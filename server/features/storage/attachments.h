#pragma once

#include <set>
#include <string>

#include "features/storage/agent_storage.h"

/// An attachment is stored under its SHA-256 hash, and a log refers to it by that hash.
namespace wi::storage {

/// Returns the hash in the attachment's path, or an empty string if there is none.
std::string hash_of(const StoredItem& attachment);

/// Adds to `hashes` every SHA-256 hash that appears in `log`. Returns false if part of the log is unreadable.
bool add_named_hashes(const Path& log, std::set<std::string, std::less<>>& hashes);

}  // namespace wi::storage
