#include "base/desktop.h"

namespace wi::desktop {

std::vector<std::string> default_opener() {
#ifdef __APPLE__
  return {"open"};
#else
  return {"xdg-open"};
#endif
}

/// Here a file's mode says so.
std::span<const std::string_view> own_runnable_endings() {
  return {};
}

std::optional<int> open(const Path& path, std::vector<std::string> opener, EventLoop& loop,
                        std::chrono::milliseconds patience) {
  opener.push_back(path);
  return loop.launch(opener, patience);
}

}  // namespace wi::desktop
