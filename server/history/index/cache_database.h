#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "base/error.h"
#include "base/fs/file.h"

namespace wi {

class Database;

/// Work that finds the database's content to be wrong throws this, so that the database is emptied.
class CorruptCache : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Holds a database whose content can always be rebuilt, so that no trouble with its file need reach the
/// caller. A corrupt file is emptied, and a deleted one is made anew. While the file cannot be used, a
/// database in memory takes its place. Nothing is opened until it is needed. Threads and processes may share
/// it.
class CacheDatabase {
 public:
  /// With no file, the database is always in memory. `schema` must be safe to run more than once.
  CacheDatabase(std::optional<Path> file, std::string schema);
  ~CacheDatabase();

  /// Runs `work`, one thread at a time. After a failure it runs `work` again, on a database that may be
  /// empty.
  void use(const std::function<void(Database&)>& work);

  /// Returns a warning for as long as the file cannot be used.
  std::optional<Warning> warning();

 private:
  enum class OpenMode : std::uint8_t { KeepContent, EraseContent };

  bool try_on_disk(const Path& file, const std::function<void(Database&)>& work);
  Database& on_disk(const Path& file, OpenMode mode);
  void set_warning(std::optional<Warning> warning);

  const std::optional<Path> file_;
  const std::string schema_;

  std::mutex mutex_;
  std::unique_ptr<Database> on_disk_;
  FileId opened_file_;
  std::chrono::steady_clock::time_point next_try_on_disk_;
  std::unique_ptr<Database> in_memory_;

  /// The warning has a mutex of its own, so that asking for it never waits for work.
  std::mutex warning_mutex_;
  std::optional<Warning> warning_;
};

/// Releases share a state folder. So raise this after any change to a schema, to a saved struct, or to what a
/// decoder or a fold makes of a log.
constexpr int kIndexVersion = 9;

/// The index is several files, so that work on one never holds up another. `part` is "" for the main one.
inline std::optional<Path> index_file(const std::optional<Path>& state_folder, std::string_view part) {
  if (!state_folder) return std::nullopt;
  return *state_folder / ("index-" + std::to_string(kIndexVersion) + std::string(part) + ".db");
}

}  // namespace wi
