#include "history/index/cache_database.h"

#include <fmt/format.h>
#include <sqlite3.h>

#include <utility>

#include "base/log.h"
#include "base/sqlite.h"

namespace wi {
namespace {

using Clock = std::chrono::steady_clock;

/// The file is tried again after this long, since a full disk or another process's lock may be gone by then.
constexpr std::chrono::minutes kTimeInMemory(1);

/// A plain SQLITE_ERROR counts as corruption too, since it means that the tables are not the expected ones.
bool is_corruption(const std::exception& error) {
  const auto* from_sqlite = dynamic_cast<const SQLite::Exception*>(&error);
  if (from_sqlite == nullptr) return dynamic_cast<const CorruptCache*>(&error) != nullptr;
  const int code = from_sqlite->getErrorCode();
  return code == SQLITE_CORRUPT || code == SQLITE_NOTADB || code == SQLITE_ERROR || code == SQLITE_CONSTRAINT;
}

}  // namespace

CacheDatabase::CacheDatabase(std::optional<Path> file, std::string schema)
    : file_(std::move(file)), schema_(std::move(schema)) {}

CacheDatabase::~CacheDatabase() = default;

void CacheDatabase::use(const std::function<void(Database&)>& work) {
  const std::scoped_lock lock(mutex_);
  if (file_ && Clock::now() >= next_try_on_disk_ && try_on_disk(*file_, work)) return;
  if (!in_memory_) {
    in_memory_ = std::make_unique<Database>(std::nullopt);
    in_memory_->prepare(schema_);
  }
  work(*in_memory_);
}

std::optional<Warning> CacheDatabase::warning() {
  const std::scoped_lock lock(warning_mutex_);
  return warning_;
}

bool CacheDatabase::try_on_disk(const Path& file, const std::function<void(Database&)>& work) {
  for (const OpenMode mode : {OpenMode::KeepContent, OpenMode::EraseContent}) {
    try {
      work(on_disk(file, mode));
      set_warning(std::nullopt);
      return true;
    } catch (const std::runtime_error& error) {
      on_disk_.reset();
      if (mode == OpenMode::KeepContent && is_corruption(error)) {
        log::warning(fmt::format("Rebuilding {}: {}", file.string(), error.what()));
        continue;
      }
      set_warning(
          Warning{"index-unavailable",
                  fmt::format("{} cannot be used ({}). It is kept in memory for now, so logs are read "
                              "again at each start.",
                              file.string(), error.what())});
      break;
    }
  }
  next_try_on_disk_ = Clock::now() + kTimeInMemory;
  return false;
}

Database& CacheDatabase::on_disk(const Path& file, OpenMode mode) {
  if (on_disk_ && id_of(file) == opened_file_) return *on_disk_;
  on_disk_.reset();
  auto database = std::make_unique<Database>(file);
  if (mode == OpenMode::EraseContent) database->erase();
  database->prepare(schema_);
  opened_file_ = id_of(file);
  on_disk_ = std::move(database);
  return *on_disk_;
}

void CacheDatabase::set_warning(std::optional<Warning> warning) {
  const std::scoped_lock lock(warning_mutex_);
  if (warning && warning != warning_) log::warning(warning->message);
  warning_ = std::move(warning);
}

}  // namespace wi
