#pragma once

#include <functional>

#include "agents/agent.h"
#include "session/outline.h"
#include "session/passage.h"

/// The conversation's full text, which the index does not hold, read from the log itself.
namespace wi {

/// Reads no more of the log than the passage of `entry` takes up. With no entry, it is the opening. Throws
/// `log-changed` if the log no longer has that prompt there.
Passage read_passage(const Agent& agent, const Path& log, const OutlineEntry* entry,
                     const KeepsWhole& keeps_whole);

/// Each passage from that of `first` on or, with none, from the opening: uncut, in one pass and one at a
/// time.
void read_passages_from(const Agent& agent, const Path& log, const OutlineEntry* first, Depth depth,
                        const std::function<void(const Passage&)>& take);

}  // namespace wi
