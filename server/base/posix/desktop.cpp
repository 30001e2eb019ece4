#include "base/desktop.h"

#include <utility>

#include "base/process.h"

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

std::optional<std::string> open(const Path& path, std::vector<std::string> opener,
                                std::chrono::milliseconds patience) {
  opener.push_back(path);
  return Command{std::move(opener)}.run(patience, Command::IfSlow::LeaveRunning);
}

}  // namespace wi::desktop
