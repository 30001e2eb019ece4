#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "history/discovery/indexed_log.h"
#include "session/about.h"

namespace wi::sessions {

/// In the order that they are tried. The first that fits decides.
enum class LivenessRule : std::uint8_t {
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

struct SessionActivity {
  const SessionMetadata* metadata = nullptr;
  Time written_at = 0;  ///< When its log or a subagent's was last written.
  Time updated_at = 0;  ///< The latest time in those logs. Bookkeeping can be written after it.
  bool is_running = false;
  bool is_archived = false;
  bool is_turn_open = false;
};

struct Liveness {
  LivenessRule rule = LivenessRule::Idle;
  const SessionMetadata* superseded_by = nullptr;

  bool is_shown() const {
    return rule == LivenessRule::Running || rule == LivenessRule::TurnOpen || rule == LivenessRule::Recent;
  }
};

/// One for each candidate. Those that moved before `idle_before` are idle.
std::vector<Liveness> decide_liveness(std::span<const SessionActivity> candidates, Time idle_before);

enum class SessionStatus : std::uint8_t { Running, Active, Idle, Archived, Empty, Unreadable };

/// Every session at one moment: who is whose subagent, and which are live.
class SessionTree {
 public:
  struct Node {
    const IndexedLog* log = nullptr;
    std::vector<const Node*> subagents;  ///< At any depth, for one that is listed at the top.
    bool is_top_level = true;            ///< False for a subagent whose parent is known.
    SessionActivity activity;
    Liveness liveness;
    SessionStatus status = SessionStatus::Idle;
  };

  /// Sessions that moved before `idle_before` are idle.
  SessionTree(std::vector<IndexedLog> logs, Time idle_before);
  SessionTree(const SessionTree&) = delete;
  SessionTree& operator=(const SessionTree&) = delete;

  /// By their own last update, the newest first.
  const std::vector<Node>& nodes() const { return nodes_; }

 private:
  void gather_families();

  std::vector<IndexedLog> logs_;
  std::vector<Node> nodes_;
};

}  // namespace wi::sessions
