#pragma once

#include <chrono>

#include "base/sqlite.h"

namespace wi {

/// state.db: all that cannot be rebuilt. Opening it makes it, or brings it up to date. Throws
/// std::runtime_error.
class StateDatabase : public Database {
 public:
  explicit StateDatabase(const Path& state_folder, std::chrono::milliseconds timeout = kDefaultBusyTimeout);

  static Path file_in(const Path& state_folder) { return state_folder / "state.db"; }
};

}  // namespace wi
