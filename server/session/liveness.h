#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "session/card.h"

namespace wi {

/// In the order that they are tried. The first that fits decides.
enum class LiveRule : std::uint8_t {
  Subagent,    ///< Hidden: it is no session of its own.
  Running,     ///< Shown: the agent says that a process has it open.
  Archived,    ///< Hidden: the user has put it away.
  Empty,       ///< Hidden: nothing has happened in it.
  Idle,        ///< Hidden: it has not moved within the idle time.
  Cleared,     ///< Hidden.
  TurnOpen,    ///< Shown: the agent has begun a turn and not ended it.
  Superseded,  ///< Hidden: the agent began another in the same project after its last update.
  Recent,      ///< Shown.
};

struct Candidate {
  const Card* card = nullptr;
  Time moved_at = 0;    ///< When its log or a subagent's was last written.
  Time updated_at = 0;  ///< The latest time in those logs. Bookkeeping can be written after it.
  bool is_running = false;
  bool is_archived = false;
  bool is_turn_open = false;
};

struct Verdict {
  LiveRule rule = LiveRule::Idle;
  const Card* superseded_by = nullptr;

  bool is_shown() const {
    return rule == LiveRule::Running || rule == LiveRule::TurnOpen || rule == LiveRule::Recent;
  }
};

/// One for each candidate. Those that moved before `idle_before` are idle.
std::vector<Verdict> judge_liveness(std::span<const Candidate> candidates, Time idle_before);

}  // namespace wi
