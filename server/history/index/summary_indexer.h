#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <span>
#include <vector>

#include "base/process/threads.h"
#include "history/index/summary_store.h"

namespace wi {

enum class IndexWait : std::uint8_t {
  WaitForAll,
  TakeWhatIsReady,  ///< Logs that have never been read are left out, and changed ones come as they were.
};

/// Skims every log for the little that lists and reports need, and keeps that level with the logs. Safe to
/// share between threads.
class SummaryIndexer {
 public:
  SummaryIndexer(Agents agents, const std::optional<Path>& state_folder)
      : agents_(std::move(agents)), store_(state_folder) {}

  /// Every log, in no order, and each with the id that it claims. Those that have changed are read on all
  /// cores, the newest first.
  std::vector<IndexedLog> logs(IndexWait wait);

  /// One log alone. Empty if it has gone.
  std::optional<IndexedLog> log(const std::shared_ptr<const Agent>& agent, FoundLog found);

  SessionSummary summary(const IndexedLog& indexed);
  Ledger ledger(const IndexedLog& indexed);
  /// One for each, and an empty one for a log that cannot be read.
  std::vector<Ledger> ledgers(std::span<const IndexedLog> logs);

  /// Those of `logs` that cannot be read in full, and why. This reads what a skim passes over, too.
  std::map<const IndexedLog*, AboutFold> find_damage(std::span<const IndexedLog> logs);

  /// In bytes.
  const Progress& progress() const { return progress_; }
  const Progress& progress_in_finding_damage() const { return examined_; }
  std::optional<Warning> warning() { return store_.warning(); }

 private:
  LogSummary summarise(IndexedLog& indexed);
  LogSummary summarise(IndexedLog& indexed, SummaryStore::Writer& writer);

  Agents agents_;
  SummaryStore store_;
  Progress progress_;
  Progress examined_;
  std::mutex surveying_;
};

}  // namespace wi
