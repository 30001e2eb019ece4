#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace wi::checkpoints {

/// Records how far a session had come at its last save of each tier.
struct SaveCounters {
  std::int64_t finished_todos = 0;  ///< This many to-dos were finished at the last save of any tier.
  std::int64_t calls_at_full = 0;   ///< This many tool calls had been made at the last full save.
  std::int64_t calls_at_archive = 0;
  /// A session's contexts are numbered from 1, with a new one after each compaction. This is the number of
  /// the last one that was archived for being nearly full.
  std::int64_t archived_context = 0;
};

/// The comment that ends current-state.md. It travels with the file, so any clone can tell generated lines
/// from people's. Every later release must read it: docs/stored-formats.md#the-checkpoint-stamp gives the
/// format.
struct Stamp {
  struct SavedSession {
    std::string session;  ///< This is the fingerprint of the session's id.
    SaveCounters counters;
  };

  /// The last few sessions that saved are kept, the latest first, so that sessions which take turns do not
  /// each count from 0.
  std::vector<SavedSession> sessions;
  /// It holds a fingerprint for each generated line, including those that someone has since deleted.
  std::vector<std::string> lines;
  /// True if `lines` is in the order in which they were generated. Release 0.1 sorted them.
  bool is_ordered = false;
  /// Maps the fingerprint of a person's task, step or status to that of the session it is about. A line that
  /// is not listed is about the session that saved last.
  std::map<std::string, std::string> owners;

  /// Reads `line` if it is a stamp and nothing else, and returns whether it was. Several stamps add up, as
  /// they must after a merge in version control.
  bool read(std::string_view line);
  /// Returns the stamp as a line. `set_counters` must have been called first.
  std::string line() const;

  SaveCounters counters_of(std::string_view session_id) const;
  void set_counters(std::string_view session_id, const SaveCounters& counters);
};

/// Returns a short hash of `text` that ignores letter case and white space.
std::string fingerprint_of(std::string_view text);

}  // namespace wi::checkpoints
