#include "base/fs/lock_file.h"

#include <cerrno>
#include <thread>

#include "base/os.h"

namespace wi {

std::optional<FileHandle> try_to_lock_file(const Path& file, std::chrono::milliseconds patience) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  FileHandle handle = os::open_file(file);
  while (handle && !os::lock_file(handle) && errno == EWOULDBLOCK) {
    if (std::chrono::steady_clock::now() >= deadline) return std::nullopt;
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  return handle;
}

}  // namespace wi
