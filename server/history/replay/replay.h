#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <system_error>

#include "agents/open_log.h"
#include "base/fs/lines.h"
#include "history/replay/read_options.h"
#include "session/session_fold.h"

/// replay/ reads one log: event_reader.h turns its lines into events, and `replay` below applies them to the
/// folds, which add events up into figures. A `Bookmark` lets the next replay read only what was appended.
/// full_entries.h reads the conversation's text, which the folds do not keep.
namespace wi {

/// Holds a position in a log, and all that is needed to read on from there without reading what lies before
/// it.
struct Bookmark {
  LogPosition position;
  std::string decoder_state;
  SessionFold fold;
};

struct Replay {
  SessionSummary summary;
  /// These are the records that changed or were added since the bookmark that the replay began at.
  SessionRecords records;
  /// It stands at the last offset up to which no append can change the meaning. It is unset if the log was
  /// refused.
  std::optional<Bookmark> bookmark;
  /// True if the replay had to go back to the first line.
  bool has_started_over = false;
  /// True if the summary and the records include lines that lie beyond the bookmark.
  bool has_unsettled_lines = false;
};

/// Returns the items that a bookmark's context window omits.
using OmittedItemLoader = std::function<std::vector<WindowItem>()>;

/// Reads `log` from `start` to its end. Calls and tool uses take no memory unless `options` asks for them.
///
/// Folds cannot take back what they were given. So when a line undoes earlier turns, one more pass finds all
/// the undone lines, and the replay starts over with them marked. It also starts over if a compaction needs
/// items that `start` omits, and there is no `load_omitted`.
Replay replay(const OpenLog& log, const Bookmark& start = {},
              const ReadOptions& options = ReadOptions::everything(),
              const OmittedItemLoader& load_omitted = nullptr);

Warning unreadable_log(const std::system_error& error);

/// Reads only as far as it takes to learn which session the log holds. Returns nothing if the log does not
/// say, or cannot be opened.
std::optional<event::SessionStarted> read_start(const Agent& agent, const Path& log);

}  // namespace wi
