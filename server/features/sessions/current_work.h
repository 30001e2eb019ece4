#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "app/open_sessions.h"
#include "app/service.h"
#include "base/json.h"
#include "history/archive/approval_requests.h"

namespace wi::sessions {

enum class WaitKind : std::uint8_t { Approval, Question, Breakpoint, Limit };

std::string_view wait_name(WaitKind kind);

/// Something that a session cannot go on without, and that only the person can give.
struct Wait {
  WaitKind kind = WaitKind::Approval;
  std::string text;  ///< The question, the call to approve, or the limit's message.
  Time since = 0;
  std::optional<std::int64_t> hit;  ///< It names the paused call of a breakpoint.
};

/// One session or subagent whose turn is under way.
struct Worker {
  std::string id;
  std::string name;
  Time since = 0;
  std::vector<ToolUse> calls;  ///< With none, it is waiting for the model.
};

/// What a session and its subagents are doing now.
struct CurrentWork {
  std::optional<Wait> wait;  ///< Of several, this is the one that began first.
  std::optional<Worker> own;
  std::vector<Worker> subagents;

  bool is_in_tool_call() const;
};

/// Finds out what sessions are doing, from their logs, their processes, hooks and breakpoints. It reads in
/// full only the logs whose turns are open.
class WorkFinder {
 public:
  WorkFinder(Service& service, Time now);

  /// `subagents` are the session's at every depth.
  CurrentWork find(const IndexedLog& log, std::span<const IndexedLog* const> subagents);

 private:
  struct PausedCall {
    std::string session_id;
    Wait wait;
  };

  bool is_within_a_day(Time time) const;
  bool is_gone(const IndexedLog& log, Time written_at);
  const ProcessReport* process_of(const IndexedLog& log);
  std::optional<Session> read_if_open(const IndexedLog& log);
  std::optional<Wait> wait_outside_logs(const IndexedLog& log, std::span<const Session> open_sessions,
                                        Time updated_at);

  std::shared_ptr<History> history_;
  Path state_folder_;
  Time now_;
  Time idle_before_;
  std::vector<PausedCall> paused_calls_;
  std::vector<ApprovalRequest> approval_requests_;
  std::map<const Agent*, std::map<std::string, ProcessReport>> processes_;
  std::optional<OpenSessions> open_in_plugin_;
};

Json wait_json(const std::optional<Wait>& wait);
/// Returns null if no turn is under way.
Json work_json(const CurrentWork& work);

}  // namespace wi::sessions
