#include "housekeeping/presence.h"

#include <filesystem>

#include "base/checksum.h"
#include "base/folder.h"
#include "base/platform.h"
#include "base/spot.h"
#include "housekeeping/transfer.h"

/// Each declarer locks a folder of its own in `open/`, which holds an empty file for each session.
namespace wi::housekeeping {
namespace {

constexpr const char* kOpenFolder = "open";

}  // namespace

void Presence::declare(const Path& state_folder, const std::set<std::string>& ids) {
  const std::scoped_lock one_at_a_time(mutex_);
  const Path all = state_folder / kOpenFolder;
  while (!lock_ || folder_.parent_path() != all || !status_of(folder_)) {
    create_private_folder(state_folder);
    for (const FolderEntry& entry : entries_of(all)) {
      if (const auto abandoned = try_to_lock(all / entry.name)) remove_tree(all, entry.name);
    }
    folder_ = all / platform::random_hex(8);
    create_private_folder(folder_);
    lock_ = try_to_lock(folder_).value_or(Handle());
  }

  std::set<std::string> marks;
  for (const std::string& id : ids) marks.insert(Checksum::of(id));
  for (const FolderEntry& entry : entries_of(folder_)) {
    if (marks.erase(entry.name) == 0) Spot::make(folder_, entry.name).remove();
  }
  for (const std::string& mark : marks) Spot::make(folder_, mark).create();
}

OpenSessions::OpenSessions(const Path& state_folder) {
  for (const FolderEntry& declarer : entries_of(state_folder / kOpenFolder)) {
    const Path folder = state_folder / kOpenFolder / declarer.name;
    if (try_to_lock(folder)) continue;
    for (const FolderEntry& mark : entries_of(folder)) marks_.insert(mark.name);
  }
}

bool OpenSessions::contains(const std::string& id) const {
  return marks_.contains(Checksum::of(id));
}

}  // namespace wi::housekeeping
