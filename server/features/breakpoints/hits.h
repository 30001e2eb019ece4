#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "features/breakpoints/call.h"
#include "features/breakpoints/store.h"
#include "history/replay/read_options.h"

namespace wi::breakpoints {

/// What is remembered of a caller from one call to the next.

/// Within a transaction: the next call of this one's caller is to be held.
void arm_step(Store& store, const PendingCall& call);
bool is_stepping(Store& store, const PendingCall& call);
/// False if there was none, as when another call has just taken it.
bool take_step(Store& store, const PendingCall& call);

/// Notes `call`, and returns how many like it its caller has now made in a row.
std::int64_t count_streak(Store& store, const PendingCall& call);

/// Of those that a hit can begin in, a later one is sterner.
enum class HitState : std::uint8_t { Logged, Held, Continued, Stepped, Denied, Stopped, Expired, Cancelled };

std::string_view state_name(HitState state);

struct BreakpointHit {
  std::int64_t id = 0;
  Time time = 0;
  std::string rule_id;  ///< Empty for a step.
  std::string rule;     ///< In words, as it was then.
  HitState state = HitState::Logged;
  std::string message;  ///< For the model.
  Time held_until = 0;
  Time answered_at = 0;
  std::string report;  ///< The name of its file in the state folder, once that is written.
  PendingCall call;

  /// What its caller holds while it waits.
  std::string hold_name() const { return "hit-" + std::to_string(id); }
};

/// Gives it its id. Long arguments are cut.
void record_hit(Store& store, BreakpointHit& hit);
void note_report(Store& store, const BreakpointHit& hit);
std::optional<std::int64_t> hit_that_stopped_turn(Store& store, const PendingCall& call);
/// Throws `hit-not-found`.
BreakpointHit find_hit(Store& store, std::int64_t id);

/// The oldest first. Those whose caller has died are marked as cancelled, and left out.
std::vector<BreakpointHit> held_hits(Store& store);
/// The others, the latest first. With a `session_id`, only that session's or subagent's.
std::vector<BreakpointHit> past_hits(Store& store, const std::string& session_id, Page page);
std::int64_t count_past_hits(Store& store, const std::string& session_id);

/// Ends a hold, unless it has ended already. Returns whether it did. A stop also ends its caller's other
/// holds.
bool settle_hit(Store& store, const BreakpointHit& hit, HitState state, const std::string& message);

/// Within a transaction: stops the task at each gate where it is paused.
void stop_holds_of_task(Store& store, const std::string& task_id, const std::string& message);

}  // namespace wi::breakpoints
