#pragma once

#include <chrono>

#include "base/sqlite.h"

namespace wi {

/// Opens state.db, which holds all that cannot be rebuilt, and creates or migrates it if need be. Throws
/// std::runtime_error.
class StateDatabase : public Database {
 public:
  explicit StateDatabase(const Path& state_folder, std::chrono::milliseconds timeout = kDefaultBusyTimeout);

  static Path file_in(const Path& state_folder) { return state_folder / "state.db"; }
};

}  // namespace wi
