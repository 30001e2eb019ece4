#pragma once

#include <optional>
#include <string>
#include <vector>

#include "session/intervals.h"
#include "session/tool_uses.h"

namespace wi {

/// Follows how a session's latest turn stands, for the list of active sessions.
struct LatestWorkFold {
  Time turn_began_at = 0;
  /// It is set if the latest turn ended because a plan, a quota or a balance is used up.
  std::optional<Time> stopped_by_limit_at;
  std::string limit_message;
  std::string reply_ending;  ///< The last few hundred bytes of the latest turn's last reply.
  bool is_reply_cut = false;

  void apply(const Event& event);
};

/// What a session is doing at the end of its log.
struct LatestWork : LatestWorkFold {
  /// These two are empty unless the turn is open. A skim may leave out the calls.
  std::vector<ToolUse> running_calls;
  std::vector<Interval> open_approvals;
};

}  // namespace wi
