#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "agents/agent.h"
#include "base/calendar.h"
#include "base/process/threads.h"
#include "session/about.h"

namespace wi {

/// A turn that has not ended may be waiting for a tool or a person, without a write to its log. After this
/// long without one, its agent is taken to have crashed.
constexpr std::chrono::hours kLongestSilentTurn(24);

/// Describes one log file, together with its session's metadata.
struct IndexedLog : SessionMetadata {
  /// This is the agent whose log it is.
  std::shared_ptr<const Agent> source;
  /// This is the id that the log's path implies. A copied log names another in its content.
  std::string id_from_path;
  std::string log;
  bool is_set_aside = false;
  FileStatus status;
  UndoneLines undone_lines;
  /// This is the key of the log's row in the `SummaryStore`, or 0 if it has none yet.
  std::int64_t key = 0;
  bool is_copy = false;
  /// Unlike `project_folder`, this stays the worktree that the session began in.
  std::string starting_folder;
};

/// Sorts `copies`, which all claim one id, so that the one to use comes first. That is the one with the most
/// history, whatever the files' times, which sync programs and backups do not keep.
template <typename Log>
void rank_copies(std::vector<Log*>& copies, const auto& history_length_of) {
  std::unordered_map<const Log*, std::int64_t> lengths;
  for (const Log* log : copies) lengths[log] = history_length_of(*log);
  std::ranges::sort(copies, std::greater(), [&](const Log* log) {
    // A copy's mark makes its name longer than the original's.
    const auto name_length = std::ssize(Path(log->log).filename().native());
    return std::tuple(lengths[log], log->id == log->id_from_path, log->status.size, -name_length,
                      log->status.modified_ns, std::string_view(log->log));
  });
}

/// Returns each group of logs that claim the same id, ranked by `rank_copies`.
template <typename Log>
std::vector<std::vector<Log*>> find_copies(std::vector<Log>& logs, const auto& history_length_of) {
  std::unordered_map<std::string_view, Log*> first_by_id;
  first_by_id.reserve(logs.size());
  std::map<std::string_view, std::vector<Log*>> by_id;
  for (Log& log : logs) {
    const auto [first, is_new] = first_by_id.emplace(log.id, &log);
    if (!is_new) by_id.try_emplace(log.id, 1, first->second).first->second.push_back(&log);
  }
  std::vector<std::vector<Log*>> groups;
  for (auto& [id, copies] : by_id) rank_copies(groups.emplace_back(std::move(copies)), history_length_of);
  return groups;
}

/// Makes the ids unique. Of the logs that claim one id, the best keeps it. Each other is marked `is_copy` and
/// takes the id that its path implies, or is dropped if that one is taken too.
template <typename Log>
void resolve_duplicate_ids(std::vector<Log>& logs, const auto& history_length_of) {
  const std::vector<std::vector<Log*>> groups = find_copies(logs, history_length_of);
  if (groups.empty()) return;
  std::unordered_set<std::string> taken;
  for (const Log& log : logs) taken.insert(log.id);
  for (const std::vector<Log*>& copies : groups) {
    for (Log* copy : std::span(copies).subspan(1)) {
      copy->is_copy = true;
      copy->id = taken.insert(copy->id_from_path).second ? copy->id_from_path : "";
    }
  }
  std::erase_if(logs, [](const Log& log) { return log.is_copy && log.id.empty(); });
}

/// True if `time` is further ahead than two clocks that are set right can differ.
inline bool is_in_future(Time time) {
  constexpr Time kClockTolerance = 60'000;
  return time > milliseconds_now() + kClockTolerance;
}

/// Returns when a log was last written. A wrong clock elsewhere can set its modification time, but not the
/// time at which this machine last changed the file.
inline Time written_at(const FileStatus& status) {
  return is_in_future(status.modified_ms()) ? status.changed_ns / 1'000'000 : status.modified_ms();
}

/// Returns `time`, which is from a log's lines, unless it is in the future. It then returns the time of the
/// log's file, or else that log would count as the newest until that day came.
inline Time plausible_time(Time time, const FileStatus& status) {
  return is_in_future(time) ? written_at(status) : time;
}

/// Calls `read` with each log, on all cores, starting with the newest. `progress` counts their bytes.
template <typename Log, typename Read>
void read_newest_first(std::vector<Log*> logs, Progress& progress, Read read) {
  std::ranges::sort(logs, std::greater(), [](const Log* log) { return log->status.modified_ns; });
  std::uint64_t bytes = 0;
  for (const Log* log : logs) bytes += log->status.size;

  const Progress::Job job(progress, bytes);
  for_each_in_parallel(logs.size(), [&](std::size_t index) {
    // The size is taken first, since `read` may update the log's status.
    const std::uint64_t size = logs[index]->status.size;
    read(*logs[index]);
    progress.done += size;
  });
}

}  // namespace wi
