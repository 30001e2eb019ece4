#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <system_error>

#include "agents/agent.h"
#include "history/wanted.h"
#include "session/session_fold.h"

namespace wi {

/// A place in a log, with all that is needed to go on from there without reading what lies before it.
struct Bookmark {
  std::uint64_t offset = 0;
  std::string decoder_state;
  SessionFold fold;
};

struct Replay {
  Summary summary;
  /// Those that changed or were added since the bookmark that the replay began at.
  Records records;
  /// At the last place that no append can change the meaning of. Empty if the log was refused.
  std::optional<Bookmark> bookmark;
};

/// Reads `file` from `start` to its end. Calls and tool uses that are not `wanted` take no memory.
Replay replay(const Agent& agent, const Path& log, const InputFile& file, const Bookmark& start = {},
              const Wanted& wanted = Wanted::everything());

Warning unreadable_log(const std::system_error& error);

/// Reads no more than it takes to learn whose log this is. Empty if it does not say, or cannot be opened.
std::optional<event::SessionStarted> read_start(const Agent& agent, const Path& log);

}  // namespace wi
