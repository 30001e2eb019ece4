#include "agents/codex/thread_files.h"

#include <algorithm>
#include <array>
#include <functional>
#include <ranges>
#include <set>
#include <tuple>
#include <utility>

#include "agents/codex/live_rollouts.h"
#include "agents/codex/rollout_file.h"
#include "agents/common/copied_files.h"
#include "base/fs/folder.h"

namespace wi::codex {
namespace {

/// Rollouts lie in a folder for each year, month and day.
constexpr std::size_t kDateLevels = 3;
constexpr std::size_t kWatchedFoldersInLevel = 3;

struct Rollout {
  std::string name;  ///< It begins with the time at which the file was made, and lacks any mark of a copy.
  std::string path;
  RolloutName ids;
};

struct FolderScan {
  std::vector<Rollout> rollouts;
  std::array<std::vector<ChangeProbe>, kDateLevels + 1> folders_by_level;

  void add(const std::string& folder, std::size_t level) {
    folders_by_level.at(level).emplace_back(folder);
    for (const FolderEntry& entry : entries_of(folder)) {
      const std::string path = folder + '/' + entry.name;
      const std::string name = original_of_copy(folder, entry.name).value_or(entry.name);
      std::optional<RolloutName> ids = parse_rollout_name(name);
      if (!ids && entry.kind != FileKind::Regular && level < kDateLevels) add(path, level + 1);
      // While a log is being compressed, both forms of it exist.
      const std::string_view uncompressed = without_compression_ending(path);
      if (!ids || (uncompressed != path && status_of(std::string(uncompressed)))) continue;
      rollouts.push_back({std::string(without_compression_ending(name)), path, std::move(*ids)});
    }
  }

  std::vector<ChangeProbe> recent_folders() const {
    std::vector<ChangeProbe> recent;
    for (std::vector<ChangeProbe> level : folders_by_level) {
      const auto last =
          level.begin() + static_cast<std::ptrdiff_t>(std::min(kWatchedFoldersInLevel, level.size()));
      std::ranges::partial_sort(level, last, std::greater(), &ChangeProbe::modified_ns);
      recent.insert(recent.end(), level.begin(), last);
    }
    return recent;
  }
};

std::uint64_t size_of(const Rollout& rollout) {
  return status_of(rollout.path).value_or(FileStatus{}).size;
}

/// Sorts a thread's files by age, and moves all but the largest copy of each to `copies`.
void sort_without_copies(std::vector<Rollout>& files, std::vector<FoundLog>& copies) {
  std::ranges::sort(files, {}, [](const Rollout& file) {
    // The first file comes first even if the clock or the time zone has changed since.
    return std::tuple(file.ids.rollout_id != file.ids.thread_id, std::string_view(file.name), ~size_of(file),
                      file.path.size());
  });
  std::set<std::string> seen;
  std::erase_if(files, [&](const Rollout& file) {
    if (seen.insert(file.ids.rollout_id).second) return false;
    copies.push_back({file.ids.thread_id, file.path});
    return true;
  });
}

}  // namespace

LogSearch ThreadFiles::search() {
  FolderScan scan;
  scan.add(sessions_, 0);
  scan.add(archive_folder(), kDateLevels);
  std::vector<ChangeProbe> recent_folders = scan.recent_folders();

  LogSearch search;
  for (const std::vector<ChangeProbe>& level : scan.folders_by_level)
    search.probes.insert(search.probes.end(), level.begin(), level.end());
  std::map<std::string, std::vector<Rollout>> reverted;
  for (const Rollout& rollout : scan.rollouts) {
    if (rollout.ids.rollout_id != rollout.ids.thread_id) reverted[rollout.ids.thread_id];
  }
  for (Rollout& rollout : scan.rollouts) {
    if (const auto thread = reverted.find(rollout.ids.thread_id); thread != reverted.end()) {
      thread->second.push_back(std::move(rollout));
    } else {
      search.logs.push_back({std::move(rollout.ids.thread_id), std::move(rollout.path)});
    }
  }

  std::map<std::string, std::vector<std::string>> chains;
  const auto reverted_ids = std::views::keys(reverted);
  const auto live_names = live_rollout_names(home_, {reverted_ids.begin(), reverted_ids.end()});
  for (auto& [id, files] : reverted) {
    sort_without_copies(files, search.logs);
    const auto named = live_names.find(id);
    const auto live =
        named == live_names.end() ? files.end() : std::ranges::find(files, named->second, &Rollout::name);
    if (live != files.end() && live + 1 != files.end()) {
      // A revert did not finish, or is about to. Its file is read first, so that the live history undoes all
      // of it.
      std::ranges::rotate(files, live + 1);
      for (const Path& file : live_rollout_database_files(home_))
        search.probes.push_back(recent_folders.emplace_back(file));
    }
    for (const Rollout& file : files) chains[id].push_back(file.path);
    search.logs.push_back({id, files.back().path});
  }

  const std::scoped_lock lock(mutex_);
  chains_ = std::move(chains);
  recent_folders_ = std::move(recent_folders);
  return search;
}

std::vector<std::string> ThreadFiles::files_before(const std::string& file) {
  const std::string_view name = std::string_view(file).substr(file.rfind('/') + 1);
  std::unique_lock lock(mutex_);
  if (!recent_folders_ && name.find('_') != std::string_view::npos) {
    lock.unlock();
    search();
    lock.lock();
  }
  std::vector<std::string> chain = chain_of(file);
  chain.erase(std::ranges::find(chain, file), chain.end());
  return chain;
}

std::string ThreadFiles::live_file(const std::string& file) {
  std::unique_lock lock(mutex_);
  if (!recent_folders_ || std::ranges::any_of(*recent_folders_, &ChangeProbe::may_have_changed)) {
    lock.unlock();
    search();
    lock.lock();
  }
  const std::vector<std::string> chain = chain_of(file);
  return chain.empty() ? file : chain.back();
}

std::vector<std::string> ThreadFiles::chain_of(const std::string& file) const {
  if (chains_.empty()) return {};
  const std::string folder = file.substr(0, file.rfind('/'));
  const std::string name = file.substr(file.rfind('/') + 1);
  const std::optional<RolloutName> ids = parse_rollout_name(original_of_copy(folder, name).value_or(name));
  const auto chain = ids ? chains_.find(ids->thread_id) : chains_.end();
  if (chain == chains_.end() || std::ranges::find(chain->second, file) == chain->second.end()) return {};
  return chain->second;
}

}  // namespace wi::codex
