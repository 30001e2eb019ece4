#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "features/changes/file_history.h"

namespace wi::changes {

/// Says how a diff falls short of the whole truth.
enum class DiffNote : std::uint8_t {
  OldTextUnknown,  ///< The log does not hold what was overwritten or deleted.
  OldTextAssumed,  ///< What was overwritten is taken to be the last text that the log holds.
  NotLogged,       ///< The log says nothing of what an edit did.
  PartialLines,    ///< The first and last lines of a hunk may be only parts of lines.
  OtherChanges,    ///< Something else changed the same lines between the edits, and is in the diff too.
};

/// What some edits of one file come to.
struct NetChange {
  std::optional<std::string> old_path;  ///< It is unset if the file did not exist.
  std::optional<std::string> new_path;  ///< It is unset if the file does not exist afterwards.
  /// These are both set if the whole texts are known. `before` is the text as it would be without these
  /// edits.
  std::optional<TextLines> before;
  std::optional<TextLines> after;
  std::vector<DiffHunk> hunks;
  std::set<DiffNote> notes;

  std::size_t count_of(char mark) const;
  bool is_move() const { return old_path && new_path && old_path != new_path; }
  bool is_empty() const { return old_path == new_path && hunks.empty() && notes.empty(); }
};

/// `steps` are some of one file's, in order. Changes that others made between them are left out. The texts
/// get the line ends of `on_disk`, which may be null, if the log has lost those.
NetChange net_change_of(std::span<const EditStep* const> steps, const TextLines* on_disk, LinePool& pool);

}  // namespace wi::changes
