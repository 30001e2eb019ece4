#pragma once

#include <chrono>

#include "base/sqlite.h"

namespace wi {

/// Opens state.db, which holds all that cannot be rebuilt, and creates or migrates it if need be. Throws
/// std::runtime_error.
class StateDatabase : public Database {
 public:
  explicit StateDatabase(const Path& state_folder, std::chrono::milliseconds timeout = kDefaultBusyTimeout);
  /// It does not migrate, so the tables of later formats may be missing.
  StateDatabase(const Path& state_folder, ReadOnly tag);
  /// Makes an empty one in memory.
  StateDatabase();

  /// Returns a clause that says why the file cannot be used, and names the disk if that is full.
  static std::string explain(const Path& state_folder, const std::exception& error);
  static Path file_in(const Path& state_folder) { return state_folder / "state.db"; }
};

}  // namespace wi
