#pragma once

#include <cstdint>
#include <vector>

#include "features/sessions/current_work.h"
#include "history/discovery/indexed_log.h"
#include "session/about.h"

namespace wi::sessions {

/// Says why a session is shown as active or hidden. The rules are tried in this order, and the first that
/// fits decides.
enum class LivenessRule : std::uint8_t {
  Subagent,    ///< It is hidden, as it is no session of its own.
  Waiting,     ///< It is shown, as it waits for the person.
  Running,     ///< It is shown, as the agent says that a process has it open.
  Archived,    ///< It is hidden, as the user has archived it.
  Empty,       ///< It is hidden, as nothing has happened in it.
  InToolCall,  ///< It is shown although its logs are silent, as a tool call is running.
  Idle,        ///< It is hidden, as its logs were not written within the idle time.
  Cleared,     ///< It is hidden, as it was cleared and no prompt has followed.
  TurnOpen,    ///< It is shown, as the agent has begun a turn and not ended it.
  Superseded,  ///< It is hidden, as the agent has since begun another in the same project.
  Recent,      ///< It is shown, as no other rule fits.
};

struct SessionActivity {
  const SessionMetadata* metadata = nullptr;
  Time written_at = 0;  ///< Its log or a subagent's was last written at this time.
  /// This is the latest time in those logs. An agent may write bookkeeping lines after it.
  Time updated_at = 0;
  bool is_running = false;
  bool is_archived = false;
  bool is_turn_open = false;
  bool is_waiting = false;
  bool is_in_tool_call = false;
};

struct Liveness {
  LivenessRule rule = LivenessRule::Idle;
  const SessionMetadata* superseded_by = nullptr;

  bool is_in_active_list() const {
    return rule == LivenessRule::Waiting || rule == LivenessRule::InToolCall ||
           rule == LivenessRule::Running || rule == LivenessRule::TurnOpen || rule == LivenessRule::Recent;
  }
};

enum class SessionStatus : std::uint8_t { Running, Active, Idle, Archived, Empty, Unreadable };

/// Holds every session at one moment, with its subagents and whether it is active.
class SessionTree {
 public:
  struct Node {
    const IndexedLog* log = nullptr;
    std::vector<const Node*> subagents;  ///< A top-level node lists its subagents at every depth.
    bool is_top_level = true;            ///< It is false for a subagent whose parent is known.
    /// True if nothing was said in it or in any subagent but internal ones.
    bool is_blank = false;
    SessionActivity activity;
    CurrentWork work;  ///< Only a top-level session has any.
    Liveness liveness;
    SessionStatus status = SessionStatus::Idle;

    /// True if a person would not think of it as one of their sessions, so that lists leave it out.
    bool is_clutter() const { return log->is_internal || log->is_copy || status == SessionStatus::Empty; }
  };

  /// Sessions that were last written before `idle_before` are idle.
  SessionTree(std::vector<IndexedLog> logs, Time idle_before, WorkFinder& work_finder);
  SessionTree(const SessionTree&) = delete;
  SessionTree& operator=(const SessionTree&) = delete;

  /// The nodes are sorted by their own last update, the newest first.
  const std::vector<Node>& nodes() const { return nodes_; }

 private:
  void link_subagents();

  std::vector<IndexedLog> logs_;
  std::vector<Node> nodes_;
};

}  // namespace wi::sessions
