#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "features/breakpoints/call.h"
#include "features/breakpoints/repeats.h"
#include "features/breakpoints/store.h"
#include "history/replay/read_options.h"

/// Keeps what state.db remembers about calls: the hits, which include the paused calls, and for each caller a
/// pending step and a count of repeats.
namespace wi::breakpoints {

/// A hit begins as Logged, Paused, Denied or Stopped. Those are in order of strictness, and the strictest
/// wins when several rules match. A paused hit then ends in one of the states after Paused.
enum class HitState : std::uint8_t {
  Logged,
  Paused,
  Continued,
  Stepped,
  Denied,
  Stopped,
  Expired,
  Cancelled
};

/// Returns the name that state.db and the API use, which for Paused is "held".
std::string_view state_name(HitState state);

/// Describes a call on one redacted line, such as "bash: make test" or "the gate review".
std::string call_summary(const PendingCall& call, const Redactor& redactor = {});

/// One occasion on which a rule or a step caught a call. A step here is a debugger's single step: the answer
/// that lets one call run and pauses the next.
struct BreakpointHit {
  std::int64_t id = 0;
  Time time = 0;
  std::string rule_id;  ///< It is empty for a step.
  std::string rule;     ///< This is the rule's description at the time of the hit.
  HitState state = HitState::Logged;
  std::string message;  ///< The model is given this text with a denial or a stop.
  Time paused_until = 0;
  Time answered_at = 0;
  std::string report;  ///< This file name in the state folder is set once the report is written.
  PendingCall call;
  /// It is a JSON object that says what a collision or a limit was, or else empty.
  std::string cause;

  /// Names the lock that the caller keeps while it is paused, which shows that it is still alive.
  std::string lock_name() const { return "hit-" + std::to_string(id); }
};

/// Stores the hit and sets its id. Long arguments are cut short in the stored copy.
void record_hit(Store& store, BreakpointHit& hit);
void record_report_name(Store& store, const BreakpointHit& hit);
std::optional<std::int64_t> hit_that_stopped_turn(Store& store, const PendingCall& call);
/// Throws `hit-not-found`.
BreakpointHit find_hit(Store& store, std::int64_t id);

/// Returns the paused hits, oldest first. Any whose caller has died is marked as cancelled and left out.
std::vector<BreakpointHit> paused_hits(Store& store);
/// Returns the hits that are not paused, latest first. A `session_id` that is not empty limits them to that
/// session or subagent.
std::vector<BreakpointHit> past_hits(Store& store, const std::string& session_id, Page page);
std::int64_t count_past_hits(Store& store, const std::string& session_id);

/// Deletes the past hits of these sessions and subagents, with their reports and any unsent webhook posts.
void erase_hits_of_sessions(Store& store, const std::set<std::string>& ids);
/// Deletes the past hits at a task's gates, with their reports and any unsent webhook posts.
void erase_hits_of_task(Store& store, const std::string& task_id);

/// Ends a pause with `state`. Returns false if it had already ended. A step begins stepping, which a denial
/// does not end. A stop also ends the session's other pauses.
bool end_pause(Store& store, const BreakpointHit& hit, HitState state, const std::string& message);

/// Stops the task at each gate where it is paused. Call it within a transaction.
void stop_paused_gates(Store& store, const std::string& task_id, const std::string& message);

/// Deletes some of the hits that are over 90 days old or not among the latest thousand, with their reports.
void prune_hits(Store& store);
/// True if this rule has been hit with this message in the caller's session.
bool was_hit_with_message(Store& store, const std::string& rule_id, const PendingCall& call,
                          const std::string& message);

/// A caller is stepping from the answer "step" on. Each of its calls is then paused.
struct Stepping {
  std::string session_id;
  std::string task_id;
  Time since = 0;
  Time until = 0;
};

std::vector<Stepping> steppings_in(Store& store);
std::optional<Stepping> stepping_of(Store& store, const PendingCall& call);
/// Returns false if the caller was not stepping.
bool end_stepping(Store& store, const PendingCall& call);

/// Records `call` among its caller's latest.
RecentCalls::Repeats count_repeats(Store& store, const PendingCall& call);

}  // namespace wi::breakpoints
