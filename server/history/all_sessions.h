#pragma once

#include <vector>

#include "history/archive/call_archive.h"
#include "history/index/summary_indexer.h"
#include "history/index/text_index.h"

namespace wi {

/// What is known of all sessions at once. Safe to share between threads.
class AllSessions {
 public:
  AllSessions(const Agents& agents, const std::optional<Path>& state_folder)
      : summary_indexer_(agents, state_folder), archive_(agents, state_folder), text_(agents, state_folder) {}

  enum class Archiving : std::uint8_t { ArchiveCalls, Skip };

  /// Every session, in no order, each under an id of its own and with its title.
  std::vector<IndexedLog> sessions(IndexWait wait = IndexWait::WaitForAll,
                                   Archiving keeping = Archiving::ArchiveCalls);
  /// Every log's calls, and those that were kept from logs that are gone.
  std::vector<LoggedCalls> calls_by_log();

  SummaryIndexer& summary_indexer() { return summary_indexer_; }
  TextIndex& text() { return text_; }
  std::vector<Warning> warnings();

 private:
  struct Reckoning {
    std::vector<LoggedCalls> calls_by_log;
    /// A log came or went meanwhile, so it may be missing, or be taken for one that was deleted.
    bool was_disturbed = false;
  };

  Reckoning reckon();

  SummaryIndexer summary_indexer_;
  CallArchive archive_;
  TextIndex text_;
};

}  // namespace wi
