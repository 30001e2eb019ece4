#pragma once

#include <chrono>
#include <optional>

#include "base/fs/file.h"

namespace wi {

/// Takes the lock that another program keeps in `file`, until the handle is closed. Returns nothing if that
/// program still holds it after `patience`. Returns an invalid handle if the file cannot be opened: it is
/// never created.
std::optional<FileHandle> try_to_lock_file(const Path& file, std::chrono::milliseconds patience = {});

}  // namespace wi
