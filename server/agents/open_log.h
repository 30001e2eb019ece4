#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "agents/agent.h"

namespace wi {

/// A session's sources as they stood at one moment. The last is open. The earlier ones no longer change, so
/// each is opened only if it is read.
struct OpenLog {
  /// Throws std::system_error if the last source cannot be opened.
  OpenLog(const Agent& of, const Path& log) : OpenLog(of, log, of.open_source(log)) {}
  OpenLog(const Agent& of, Path log, InputFile last_source);

  const Agent& agent;
  Path path;
  InputFile last;
  std::vector<std::string> earlier;
  /// It differs after any change to the earlier sources.
  std::uint64_t earlier_digest = 0;
  /// This is what `Agent::status_of_log` gave at that moment.
  FileStatus status;
};

}  // namespace wi
