#include "features/breakpoints/store.h"

#include <fmt/format.h>

#include "base/calendar.h"
#include "base/fs/dir_entry_handle.h"

namespace wi::breakpoints {
namespace {

constexpr const char* kArmedFile = "armed";
constexpr const char* kLocksFolder = "holds";

}  // namespace

std::optional<FileHandle> Store::try_to_lock(const std::string& name) const {
  create_private_folder(folder / kLocksFolder);
  create_private_folder(folder / kLocksFolder / name);
  return wi::try_to_lock(folder / kLocksFolder / name);
}

bool Store::is_locked(const std::string& name) const {
  return !wi::try_to_lock(folder / kLocksFolder / name);
}

void Store::remove_lock(const std::string& name) const {
  if (const std::optional<DirEntryHandle> entry = DirEntryHandle::find(folder / kLocksFolder, name))
    entry->remove_folder_if_empty();
}

bool is_marked_armed(const Path& state_folder) {
  return status_of(state_folder / kArmedFile).has_value();
}

void mark_armed(const Store& store) {
  if (!is_marked_armed(store.folder)) create_private_file(store.folder / kArmedFile, "");
}

bool has_armed_rule_or_step(Store& store) {
  return store.database
      .query("SELECT 1 FROM rules WHERE is_enabled UNION ALL SELECT 1 FROM steps WHERE until > ?",
             milliseconds_now())
      .next_row();
}

void unmark_if_disarmed(Store& store) {
  const auto transaction = store.database.begin_writing();
  if (!has_armed_rule_or_step(store)) DirEntryHandle::make(store.folder, kArmedFile).remove();
}

/// Every change to a task adds a line to its timeline, except the outcome of its clean-up.
std::string tasks_revision(Store& store) {
  auto row = store.database.query(
      "SELECT (SELECT max(rowid) FROM task_lines), (SELECT count(*) FROM tasks WHERE on_end_error <> '')");
  row.next_row();
  return fmt::format("{} {}", row.integer(0), row.integer(1));
}

}  // namespace wi::breakpoints
