#include "history/change_watch.h"

#include <algorithm>
#include <utility>

namespace wi {
namespace {

constexpr std::size_t kRecentLogs = 100;
constexpr std::size_t kOldLogsEachTime = 200;

}  // namespace

bool ChangeWatch::has_changed(const std::shared_ptr<const Census>& census, const Agents& agents) {
  std::set<std::string> running;
  for (const auto& agent : agents) running.merge(agent->running_sessions());
  bool is_changed = std::exchange(running_, running) != running;

  if (std::exchange(census_, census) != census) {
    logs_.clear();
    for (const auto& [id, entry] : census->entries()) logs_.push_back({&entry, 0});
    std::ranges::sort(logs_, std::greater(),
                      [](const Watched& log) { return log.entry->status.modified_ns; });
    for (Watched& log : logs_) log.digest = digest_of(*log.entry);
    return true;
  }

  const auto look_at = [&](std::size_t index) {
    const std::int64_t digest = digest_of(*logs_[index].entry);
    if (std::exchange(logs_[index].digest, digest) == digest) return;
    is_changed = true;
    const auto changed = logs_.begin() + static_cast<std::ptrdiff_t>(index);
    std::rotate(logs_.begin(), changed, changed + 1);
  };
  const std::size_t recent = std::min(kRecentLogs, logs_.size());
  const std::size_t old = logs_.size() - recent;
  for (std::size_t index = 0; index < recent; ++index) look_at(index);
  for (std::size_t count = std::min(kOldLogsEachTime, old); count > 0; --count)
    look_at(recent + (next_old_++ % old));
  return is_changed;
}

/// A session can go on in another file, which shows in its folder alone.
std::int64_t ChangeWatch::digest_of(const CatalogEntry& entry) {
  const std::string folder = entry.log.substr(0, entry.log.rfind('/'));
  return entry.agent->status_of_log(entry.log).value_or(FileStatus{}).digest() ^
         status_of(folder).value_or(FileStatus{}).digest();
}

}  // namespace wi
