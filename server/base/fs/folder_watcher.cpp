#include "base/fs/folder_watcher.h"

#ifdef __linux__
#include <sys/inotify.h>
#include <sys/statfs.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstring>
#include <fstream>
#endif

namespace wi {

#ifdef __linux__

namespace {

/// Every write to these goes through this kernel: ext2 to ext4, XFS, Btrfs, F2FS, ZFS, tmpfs and OverlayFS.
constexpr auto kLocalFileSystems = std::to_array<std::uint32_t>(
    {0xEF53, 0x58465342, 0x9123683E, 0xF2F52010, 0x2FC12FC1, 0x01021994, 0x794C7630});

/// The user's editors and build tools draw on the same allowance, so most of it is left to them.
std::size_t fair_share_of_watches() {
  std::size_t allowed = 0;
  std::ifstream("/proc/sys/fs/inotify/max_user_watches") >> allowed;
  return allowed / 4;
}

}  // namespace

FolderWatcher::FolderWatcher() : queue_(::inotify_init1(IN_NONBLOCK | IN_CLOEXEC)) {}

bool FolderWatcher::add(const std::string& folder) {
  static const std::size_t most_watches = fair_share_of_watches();
  struct statfs disk{};
  if (::statfs(folder.c_str(), &disk) != 0) return errno == ENOENT || errno == ENOTDIR;
  if (!queue_ || folders_.size() >= most_watches ||
      std::ranges::count(kLocalFileSystems, static_cast<std::uint32_t>(disk.f_type)) == 0)
    return false;
  const int watch = ::inotify_add_watch(
      queue_.get(), folder.c_str(),
      IN_MODIFY | IN_ATTRIB | IN_CREATE | IN_DELETE | IN_MOVE | IN_DELETE_SELF | IN_MOVE_SELF);
  // A folder that links give two paths has one watch, which could name only one of them.
  return watch >= 0 && folders_.try_emplace(watch, folder).first->second == folder;
}

std::optional<std::vector<std::string>> FolderWatcher::take_written_files() {
  std::vector<std::string> written;
  bool has_other_change = false;
  std::array<char, 16384> buffer{};
  for (ssize_t size = 0; (size = ::read(queue_.get(), buffer.data(), buffer.size())) > 0;) {
    for (const char* next = buffer.data(); next < buffer.data() + size;) {
      inotify_event event{};
      std::memcpy(&event, next, sizeof event);
      const auto folder = folders_.find(event.wd);
      if ((event.mask == IN_MODIFY || event.mask == IN_ATTRIB) && event.len > 0 && folder != folders_.end()) {
        written.push_back(folder->second + '/' + (next + sizeof event));
      } else {
        has_other_change = true;
      }
      if ((event.mask & IN_MOVE_SELF) != 0) ::inotify_rm_watch(queue_.get(), event.wd);
      if ((event.mask & (IN_IGNORED | IN_MOVE_SELF)) != 0) folders_.erase(event.wd);
      next += sizeof event + event.len;
    }
  }
  return has_other_change || errno != EAGAIN ? std::nullopt : std::optional(std::move(written));
}

#else

FolderWatcher::FolderWatcher() = default;

bool FolderWatcher::add(const std::string& /*folder*/) {
  return false;
}

std::optional<std::vector<std::string>> FolderWatcher::take_written_files() {
  return std::nullopt;
}

#endif

}  // namespace wi
