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

/// Thrown by work that finds the database's content to be wrong, so that it is emptied.
class CorruptCache : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// A database whose content can always be rebuilt, so that no trouble with its file need reach the caller. A
/// corrupt file is emptied and a deleted one made anew. While the file cannot be used, a database in memory
/// stands in. Nothing is opened until it is needed. Safe to share between threads and processes.
class CacheDatabase {
 public:
  /// With no file it is always in memory. `schema` must be safe to run again.
  CacheDatabase(std::optional<Path> file, std::string schema);
  ~CacheDatabase();

  /// Runs `work`, one thread at a time. After trouble it runs it again, on a database that may be empty.
  void use(const std::function<void(Database&)>& work);

  /// Says so while the file cannot be used.
  std::optional<Warning> warning();

 private:
  enum class Opening : std::uint8_t { AsItIs, Emptied };

  bool try_on_disk(const Path& file, const std::function<void(Database&)>& work);
  Database& on_disk(const Path& file, Opening opening);
  void set_warning(std::optional<Warning> warning);

  const std::optional<Path> file_;
  const std::string schema_;

  std::mutex mutex_;
  std::unique_ptr<Database> on_disk_;
  FileId opened_file_;
  std::chrono::steady_clock::time_point next_try_on_disk_;
  std::unique_ptr<Database> in_memory_;

  std::mutex warning_mutex_;  // apart, so that asking never waits for work
  std::optional<Warning> warning_;
};

/// The index is three files, so that work on one never holds up another. `part` is "" for the main one.
///
/// Releases share a state folder. Any change to a schema, to a saved struct, or to what a decoder or a fold
/// makes of a log needs the next number here.
inline std::optional<Path> index_file(const std::optional<Path>& state_folder, std::string_view part) {
  if (!state_folder) return std::nullopt;
  return *state_folder / ("index-5" + std::string(part) + ".db");
}

}  // namespace wi
