#pragma once

#include <cstdint>
#include <vector>

#include "history/shelved.h"
#include "session/liveness.h"

namespace wi {

enum class Status : std::uint8_t { Running, Active, Idle, Archived, Empty, Unreadable };

/// Every session at one moment: who is whose subagent, and which are live.
class Roster {
 public:
  struct Member {
    const Shelved* log = nullptr;
    std::vector<const Member*> subagents;  ///< At any depth, for one that is listed at the top.
    bool is_at_top = true;                 ///< False for a subagent whose parent is known.
    Candidate candidate;
    Verdict verdict;
    Status status = Status::Idle;
  };

  /// Sessions that moved before `idle_before` are idle.
  Roster(std::vector<Shelved> logs, Time idle_before);
  Roster(const Roster&) = delete;
  Roster& operator=(const Roster&) = delete;

  /// By their own last update, the newest first.
  const std::vector<Member>& members() const { return members_; }

 private:
  void gather_families();

  std::vector<Shelved> logs_;
  std::vector<Member> members_;
};

}  // namespace wi
