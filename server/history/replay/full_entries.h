#pragma once

#include <functional>

#include "agents/agent.h"
#include "session/full_entry.h"
#include "session/outline.h"

/// The conversation's full text, which the index does not hold, read from the log itself.
namespace wi {

/// Reads no more of the log than the passage of `entry` takes up. With no entry, it is the opening. Throws
/// `log-changed` if the log no longer has that prompt there.
FullEntry read_full_entry(const Agent& agent, const Path& log, const OutlineEntry* entry,
                          const KeepsWhole& keeps_whole);

/// Each passage from the opening on: uncut, in one pass and one at a time. Throws `log-changed` if the log
/// has gone.
void read_full_entries(const Agent& agent, const Path& log,
                       const std::function<void(const FullEntry&)>& take);

/// Likewise for the prompts and replies alone, from the passage of `first` on if there is one. It stops where
/// `file` ended when it was opened.
void read_prompts_and_replies(const Agent& agent, const Path& log, const InputFile& file,
                              const OutlineEntry* first, const std::function<void(const FullEntry&)>& take);

}  // namespace wi
