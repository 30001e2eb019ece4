#include "history/discovery/log_finder.h"

#include <algorithm>
#include <iterator>
#include <set>
#include <utility>

#include "base/process/threads.h"

namespace wi {
namespace {

constexpr std::chrono::minutes kTimeWithoutWatching(10);

std::string_view folder_of(std::string_view path) {
  return path.substr(0, path.rfind('/'));
}

/// Returns false if the log is gone.
bool update_status(ListedLog& log) {
  const std::optional<FileStatus> status = log.agent->status_of_log(log.found.path);
  log.status = status.value_or(FileStatus{});
  return status.has_value();
}

}  // namespace

void LogFinder::start_watching() {
  const std::scoped_lock lock(mutex_);
  should_watch_ = true;
}

bool LogFinder::is_watching() {
  const std::scoped_lock lock(mutex_);
  return watcher_.has_value();
}

void LogFinder::with_logs(const std::function<void(std::span<const ListedLog>)>& use) {
  const std::scoped_lock lock(mutex_);
  if (!try_to_update()) search();
  use(logs_);
  if (!is_watched_) logs_ = {};
}

bool LogFinder::try_to_update() {
  if (!watcher_) return false;
  const std::optional<std::vector<std::string>> written = watcher_->take_written_files();
  if (!is_watched_ || !written || std::ranges::any_of(probes_, &ChangeProbe::may_have_changed)) return false;
  std::set<ListedLog*> changed(linked_logs_.begin(), linked_logs_.end());
  for (const std::string& path : *written) {
    const auto log = by_path_.find(path);
    if (log == by_path_.end()) return false;
    changed.insert(log->second);
  }
  return std::ranges::all_of(changed, [](ListedLog* log) { return update_status(*log); });
}

void LogFinder::search() {
  is_watched_ = false;
  by_path_.clear();
  linked_logs_.clear();
  logs_.clear();
  probes_.clear();
  std::vector<std::string> subagent_folders;
  for (const auto& agent : agents_) {
    LogSearch search = agent->find_logs();
    logs_.reserve(logs_.size() + search.logs.size());
    for (FoundLog& found : search.logs) logs_.push_back({agent, std::move(found)});
    std::ranges::move(search.probes, std::back_inserter(probes_));
    for (auto& [id, folder] : search.subagent_folders) subagent_folders.push_back(std::move(folder));
  }
  bool is_watched = should_watch_ && watch_folders(subagent_folders);

  for_each_in_parallel(logs_.size(), [&](std::size_t index) {
    if (!update_status(logs_[index])) logs_[index].agent = nullptr;
  });
  // A link to a missing log can come to life with no change in its folder.
  if (std::erase_if(logs_, [](const ListedLog& log) { return !log.agent; }) > 0) is_watched = false;
  if (!is_watched) return;
  for (ListedLog& log : logs_) {
    by_path_.emplace(log.found.path, &log);
    if (log.status.has_other_names || is_link(log.found.path)) linked_logs_.push_back(&log);
  }
  is_watched_ = true;
}

bool LogFinder::watch_folders(std::span<const std::string> subagent_folders) {
  const auto now = std::chrono::steady_clock::now();
  if (now < next_try_to_watch_) return false;
  std::set<std::string_view> folders;
  for (const ListedLog& log : logs_) folders.insert(folder_of(log.found.path));
  // A folder for subagents may be yet to come, and then shows in the folder above it.
  for (const std::string& folder : subagent_folders) folders.insert({folder, folder_of(folder)});

  const bool is_first_try = !watcher_;
  if (is_first_try) watcher_.emplace();
  const std::size_t count_before = watcher_->folder_count();
  if (std::ranges::all_of(folders,
                          [&](std::string_view folder) { return watcher_->add(std::string(folder)); }))
    return watcher_->folder_count() == count_before;
  watcher_.reset();
  // An old watcher can fail only because a folder was renamed, which a new one does not mind.
  if (is_first_try) next_try_to_watch_ = now + kTimeWithoutWatching;
  return false;
}

}  // namespace wi
