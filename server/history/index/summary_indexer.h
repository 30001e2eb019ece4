#pragma once

#include <atomic>
#include <cstdint>
#include <limits>
#include <map>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/process/threads.h"
#include "history/discovery/log_finder.h"
#include "history/index/summary_store.h"

namespace wi {

enum class IndexWait : std::uint8_t {
  WaitForAll,
  /// Logs that have never been read are left out, and changed logs keep their stored metadata.
  TakeWhatIsReady,
};

/// Holds the summary that a log had while it had this status.
struct SkimmedLog {
  FileStatus status;
  LogSummary log_summary;
};

/// Skims every log for the little that lists and reports need, and keeps that up to date. Threads may share
/// it.
class SummaryIndexer {
 public:
  SummaryIndexer(Agents agents, const std::optional<Path>& state_folder)
      : agents_(std::move(agents)), finder_(agents_), store_(state_folder) {}

  /// Makes it keep the list of logs in memory and watch their folders. Call it before any other thread uses
  /// it.
  void stay_resident();
  bool is_watching() { return finder_.is_watching(); }

  /// Returns every log, in no order, each with the id that it claims. The logs that have changed are read on
  /// all cores, the newest first.
  std::vector<IndexedLog> logs(IndexWait wait);

  /// Returns only the logs that were written at or after `since`, and reads no others.
  std::vector<IndexedLog> logs_written_since(Time since);

  /// Brings one log up to date and returns it. Returns nothing if the log has gone.
  std::optional<IndexedLog> log(const std::shared_ptr<const Agent>& agent, FoundLog found);

  SessionSummary summary(const IndexedLog& indexed_log);
  Ledger ledger(const IndexedLog& indexed_log);
  /// Returns one ledger for each log. It is empty for a log that cannot be read.
  std::vector<Ledger> ledgers(std::span<const IndexedLog> logs);

  /// Returns the logs that cannot be read in full, with the reasons. It also reads the lines that a skim
  /// passes over.
  std::map<const IndexedLog*, AboutFold> find_damage(std::span<const IndexedLog> logs);

  /// Both kinds of progress are counted in bytes of logs.
  const Progress& progress() const { return progress_; }
  const Progress& progress_in_finding_damage() const { return damage_check_progress_; }
  std::optional<Warning> warning() { return store_.warning(); }

 private:
  /// Returns the logs that were written at or after `since`, with their metadata still empty.
  std::vector<IndexedLog> find_logs(Time since = std::numeric_limits<Time>::min());
  /// Returns false if logs have come or gone, or too many have changed.
  bool try_to_update_remembered();
  /// Fills in the stored metadata, and returns false if that is out of date.
  bool load_metadata(IndexedLog& indexed_log);
  LogSummary summarise(IndexedLog& indexed_log);
  LogSummary summarise(IndexedLog& indexed_log, SummaryStore::Writer& writer);

  Agents agents_;
  LogFinder finder_;
  SummaryStore store_;
  Progress progress_;
  Progress damage_check_progress_;

  bool is_resident_ = false;
  std::mutex update_mutex_;
  /// These are the logs that `logs` last returned, if their folders are watched.
  std::vector<IndexedLog> remembered_;
  /// True if a log's row was not found under the key that is remembered for it.
  std::atomic<bool> has_missed_row_ = false;

  std::mutex unstored_mutex_;
  /// These long logs are growing, and storing their summaries each second would cost as much as they are
  /// long. The key is a log's path.
  std::map<std::string, SkimmedLog> unstored_;
};

}  // namespace wi
