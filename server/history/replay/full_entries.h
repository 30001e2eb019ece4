#pragma once

#include <functional>

#include "agents/open_log.h"
#include "session/full_entry.h"
#include "session/outline.h"

/// These functions read the conversation's full text from the log itself, since the index does not hold it.
/// Each is given the `undone_lines` that a replay found, so that it numbers the entries as the replay did.
namespace wi {

/// Reads one entry, and little more of the log than it takes up. If `entry` is null, it reads what precedes
/// the first prompt. Throws `log-changed` if the log no longer has the entry's prompt at that position.
FullEntry read_full_entry(const Agent& agent, const Path& log, const UndoneLines& undone_lines,
                          const OutlineEntry* entry, const KeepsWhole& keeps_whole);

/// Calls `take` with what precedes the first prompt and then with each entry, uncut and in one pass. An
/// undone entry comes after the entry that it followed. Throws `log-changed` if the log has gone.
void read_full_entries(const Agent& agent, const Path& log, const UndoneLines& undone_lines,
                       const std::function<void(const FullEntry&)>& take);

/// Calls `take` with each entry, of which only what people and models said is sure to be there. It stops
/// where the log ended when it was opened. Unless `first` is null, it starts at that entry and leaves out the
/// undone ones.
void read_messages(const OpenLog& log, const UndoneLines& undone_lines, const OutlineEntry* first,
                   const std::function<void(const FullEntry&)>& take);

}  // namespace wi
