#include "app/open_sessions.h"

#include "base/fs/dir_entry_handle.h"
#include "base/fs/folder.h"
#include "base/hash.h"
#include "base/process/platform.h"
#include "base/text/text.h"

namespace wi {
namespace {

/// Each publisher locks a subfolder of its own in this folder, and keeps an empty file there for each open
/// session. A subfolder that is not locked belongs to a process that has ended.
constexpr const char* kOpenFolder = "open";
/// One more file there has the port of the agent's web page in its name.
constexpr std::string_view kPortPrefix = "port-";

}  // namespace

void OpenSessionPublisher::publish(const Path& state_folder, const std::set<std::string>& ids,
                                   std::optional<std::size_t> page_port) {
  const std::scoped_lock guard(mutex_);
  const Path open_folder = state_folder / kOpenFolder;
  while (!lock_ || folder_.parent_path() != open_folder || !status_of(folder_)) {
    create_private_folder(state_folder);
    for (const FolderEntry& entry : entries_of(open_folder)) {
      const std::optional<FileHandle> abandoned = try_to_lock(open_folder / entry.name);
      if (!abandoned) continue;
      for (const FolderEntry& file : entries_of(open_folder / entry.name))
        DirEntryHandle::make(open_folder / entry.name, file.name).remove();
      DirEntryHandle::make(open_folder, entry.name).remove_folder_if_empty();
    }
    folder_ = open_folder / platform::random_hex(8);
    create_private_folder(folder_);
    lock_ = try_to_lock(folder_).value_or(FileHandle());
  }

  std::set<std::string> id_hashes;
  for (const std::string& id : ids) id_hashes.insert(Checksum::of(id));
  if (page_port) id_hashes.insert(std::string(kPortPrefix) + std::to_string(*page_port));
  for (const FolderEntry& entry : entries_of(folder_)) {
    if (id_hashes.erase(entry.name) == 0) DirEntryHandle::make(folder_, entry.name).remove();
  }
  for (const std::string& hash : id_hashes) DirEntryHandle::make(folder_, hash).create();
}

OpenSessions::OpenSessions(const Path& state_folder) {
  for (const FolderEntry& publisher : entries_of(state_folder / kOpenFolder)) {
    const Path folder = state_folder / kOpenFolder / publisher.name;
    if (try_to_lock(folder)) continue;
    has_publisher_ = true;
    for (const FolderEntry& file : entries_of(folder)) {
      id_hashes_.insert(file.name);
      if (file.name.starts_with(kPortPrefix))
        page_port_ = static_cast<int>(parse_count(file.name.substr(kPortPrefix.size())).value_or(0));
    }
  }
}

bool OpenSessions::contains(const std::string& id) const {
  return id_hashes_.contains(Checksum::of(id));
}

}  // namespace wi
