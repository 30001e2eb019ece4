#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "session/event.h"

namespace wi {

enum class IntervalKind : std::uint8_t {
  Turn,  ///< A prompt that is sent into a running turn begins another such interval.
  Model,
  Compaction,
  Retry,  ///< A model call that failed, with the pause before the next try.
  Approval,
};

/// A stretch of a session's time. Tool calls are not among them, since `ToolUse` has their times.
struct Interval {
  std::int64_t index = 0;
  IntervalKind kind = IntervalKind::Turn;
  Place place;
  Time start = 0;
  Time end = 0;
  bool is_open = false;  ///< True if the log does not say that it has ended.
  std::string call_id;   ///< It names the tool call that an approval is for.
  std::string label;     ///< It says why a call was tried again, or what an approval is for.
};

/// True if the event has a time at which the agent was still at work on its turn. The apparent end of a turn
/// is no such event, since it can be inferred from a line that comes hours later.
bool is_work(const Event& event);

/// Finds when each turn, model call, retry and wait for an approval began and ended.
struct IntervalsFold {
  struct OpenApproval {
    std::string id;
    Interval interval;
  };

  std::int64_t count = 0;
  std::optional<Interval> turn;
  bool has_turn_prompt = false;
  std::optional<Interval> model;
  bool has_result_since_request = false;
  std::vector<OpenApproval> approvals;
  /// The next model call cannot have begun before this time.
  Time ready_at = 0;
  /// The intervals that have finished since `take_intervals`. They are not part of the saved state.
  std::vector<Interval> finished;

  void apply(const Event& event, const Place& place);
  /// Returns the intervals that have finished since the last time and those that may yet change, in order.
  std::vector<Interval> take_intervals();

 private:
  Interval begin(IntervalKind kind, const Place& place, Time start, Time end);
  void finish(std::optional<Interval>& interval);
  void finish_turn();
  void note_prompt(Time time, const Place& place);
  void note_retry(const event::RetryPlanned& retry, Time time, const Place& place);
  void note_model_output(Time time, const Place& place);
};

}  // namespace wi
