#pragma once

#include <functional>

#include "agents/agent.h"
#include "session/full_entry.h"
#include "session/outline.h"

/// These functions read the conversation's full text from the log itself, since the index does not hold it.
namespace wi {

/// Reads one entry, and no more of the log than it takes up. If `entry` is null, it reads what precedes the
/// first prompt. Throws `log-changed` if the log no longer has the entry's prompt at that position.
FullEntry read_full_entry(const Agent& agent, const Path& log, const OutlineEntry* entry,
                          const KeepsWhole& keeps_whole);

/// Calls `take` with what precedes the first prompt and then with each entry, uncut and in one pass. Throws
/// `log-changed` if the log has gone.
void read_full_entries(const Agent& agent, const Path& log,
                       const std::function<void(const FullEntry&)>& take);

/// Calls `take` with each entry, of which only the prompt and the replies are sure to be there. It starts at
/// `first` unless that is null, and stops where `file` ended when it was opened.
void read_prompts_and_replies(const Agent& agent, const Path& log, const InputFile& file,
                              const OutlineEntry* first, const std::function<void(const FullEntry&)>& take);

}  // namespace wi
