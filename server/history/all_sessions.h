#pragma once

#include <vector>

#include "history/archive/call_archive.h"
#include "history/index/edit_index.h"
#include "history/index/summary_indexer.h"
#include "history/index/text_index.h"

namespace wi {

/// Answers the questions that are about every session at once: lists, usage reports and text search. Threads
/// may share it.
class AllSessions {
 public:
  AllSessions(const Agents& agents, const std::optional<Path>& state_folder)
      : summary_indexer_(agents, state_folder),
        archive_(agents, state_folder),
        text_(agents, state_folder),
        edits_(agents, state_folder) {}

  enum class Archiving : std::uint8_t { ArchiveCalls, Skip };

  /// Returns every session, in no order. Each has a unique id, its project, and the title that its agent
  /// shows.
  std::vector<IndexedLog> sessions(IndexWait wait = IndexWait::WaitForAll,
                                   Archiving archiving_mode = Archiving::ArchiveCalls);
  /// Returns those sessions whose own logs were written at or after `since`, at no cost for the others.
  std::vector<IndexedLog> sessions_written_since(Time since);
  /// Returns the model calls of every log, and the archived calls of logs that have been deleted.
  std::vector<LoggedCalls> calls_by_log();

  /// Returns a digest that differs once any log, title or project does.
  std::uint64_t digest();

  SummaryIndexer& summary_indexer() { return summary_indexer_; }
  TextIndex& text() { return text_; }
  EditIndex& edits() { return edits_; }
  std::vector<Warning> warnings();

 private:
  struct CallsAttempt {
    std::vector<LoggedCalls> calls_by_log;
    /// It is true if a log came or went during the attempt, so that it may be missing or be taken for
    /// deleted.
    bool did_logs_change = false;
  };

  CallsAttempt try_to_collect_calls();

  SummaryIndexer summary_indexer_;
  CallArchive archive_;
  TextIndex text_;
  EditIndex edits_;
};

}  // namespace wi
