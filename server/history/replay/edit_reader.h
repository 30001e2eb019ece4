#pragma once

#include <functional>
#include <optional>
#include <string>

#include "agents/open_log.h"
#include "session/file_edit.h"
#include "session/outline.h"

namespace wi {

/// An edit that succeeded, with its place in a log.
struct LoggedEdit {
  FileEdit edit;  ///< Its paths are absolute if the working folder is known.
  Place place;
  std::string call_id;
  std::string tool;
  Time time = 0;  ///< It never runs backwards within one read.
  /// Only the index, turn, step, time, summary and position of the entry are set.
  OutlineEntry entry;
};

/// Says which part of a log to read. A log with undone turns is always read from its start.
struct EntryRange {
  OutlineEntry first{.index = kBeforeFirstPrompt};
  std::optional<LogPosition> last;  ///< It is the position of the last entry's prompt.
};

/// Calls `take` with each edit in the range, and returns the last entry that it has read and that is not
/// undone.
OutlineEntry read_edits(const OpenLog& log, const UndoneLines& undone_lines,
                        const std::string& working_folder, const EntryRange& range,
                        const std::function<void(LoggedEdit)>& take);

}  // namespace wi
