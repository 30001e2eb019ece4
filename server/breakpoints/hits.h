#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "breakpoints/call.h"
#include "breakpoints/store.h"
#include "history/wanted.h"

namespace wi::breakpoints {

/// Of those that a hit can begin in, a later one is sterner.
enum class HitState : std::uint8_t { Logged, Held, Continued, Stepped, Denied, Stopped, Expired, Cancelled };

std::string_view state_name(HitState state);

struct Hit {
  std::int64_t id = 0;
  Time time = 0;
  std::string rule_id;  ///< Empty for a step.
  std::string rule;     ///< In words, as it was then.
  HitState state = HitState::Logged;
  std::string message;  ///< For the model.
  Time held_until = 0;
  Time answered_at = 0;
  std::string report;  ///< The name of its file in the state folder, once that is written.
  Call call;

  /// What its caller holds while it waits.
  std::string hold_name() const { return "hit-" + std::to_string(id); }
};

/// Gives it its id. Long arguments are cut.
void record_hit(Store& store, Hit& hit);
void note_report(Store& store, const Hit& hit);
std::optional<std::int64_t> hit_that_stopped_turn(Store& store, const Call& call);
/// Throws `hit-not-found`.
Hit find_hit(Store& store, std::int64_t id);

/// The oldest first. Those whose caller has died are marked as cancelled, and left out.
std::vector<Hit> held_hits(Store& store);
/// The others, the latest first. With a `session_id`, only that session's or subagent's.
std::vector<Hit> past_hits(Store& store, const std::string& session_id, Page page);
std::int64_t count_past_hits(Store& store, const std::string& session_id);

/// Ends a hold, unless it has ended already. Returns whether it did. A stop also ends its caller's other
/// holds.
bool settle_hit(Store& store, const Hit& hit, HitState state, const std::string& message);

/// Within a transaction: stops the task at each gate where it is paused.
void stop_holds_of_task(Store& store, const std::string& task_id, const std::string& message);

}  // namespace wi::breakpoints
