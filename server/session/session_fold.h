#pragma once

#include <cstdint>
#include <vector>

#include "session/about.h"
#include "session/calls.h"
#include "session/context.h"
#include "session/hand_off_fold.h"
#include "session/intervals.h"
#include "session/latest_work.h"
#include "session/outline.h"
#include "session/token_usage.h"
#include "session/tool_uses.h"

/// session/ computes what is known of one session, whichever agent wrote its log. It does no I/O.
///
/// An *event* is one fact from a log in a form that all agents share, such as "the user sent this prompt" or
/// "a model call used these tokens". The decoders in agents/ turn log lines into events; event.h lists them.
///
/// A *fold* is a struct that keeps a running result, as a running total does. Its `apply` is given each event
/// in order and updates its fields. A fold is a plain value, so it can be saved, and later be given only the
/// events that the log has gained. Start with `SessionFold` below, and then read event.h.
namespace wi {

/// Holds all that is known of a session except its records. Its size does not grow with the log.
struct SessionSummary {
  AboutFold about;
  Tokens tokens;             ///< This counts the calls that a fork copied too.
  Tokens own_tokens;         ///< This leaves out the calls that a fork copied.
  Tokens unprompted_tokens;  ///< These were used in turns that no prompt began.
  ContextFigures context;
  std::int64_t entry_count = 0;
  std::int64_t inherited_entry_count = 0;
  std::int64_t undone_entry_count = 0;
  std::int64_t call_count = 0;
  std::int64_t inherited_call_count = 0;
  std::int64_t tool_use_count = 0;
  UndoneLines undone_lines;
  std::vector<LoggedCost> logged_costs;
  std::int64_t interval_count = 0;
  LatestWork work;
};

/// Holds the lists that grow with a log, each in order, and the context window that they have led to.
struct SessionRecords {
  std::vector<OutlineEntry> entries;
  std::vector<ModelCall> calls;
  std::vector<ToolUse> tool_uses;
  ContextWindow window;
  /// This has all kept tallies, and not only new ones. The index has no table of them: the bookmark holds
  /// them.
  std::vector<Tally> tallies;
  HandOffFold hand_off;
  std::vector<OutlineEntry> undone_entries;
  std::vector<Interval> intervals;
};

/// Runs every fold over one session's events. What was undone was still paid for, and its tools still ran. So
/// it counts for usage, calls and tools, but not for the context or the hand-off.
struct SessionFold {
  AboutFold about;
  UsageFold usage;
  OutlineFold outline;
  ContextFold context;
  CallsFold calls;
  ToolUsesFold tool_uses;
  IntervalsFold intervals;
  LatestWorkFold latest_work;
  TallyFold tallies;
  HandOffFold hand_off;
  /// The reader marks the events of these lines as undone. They are known before the first event is applied.
  UndoneLines undone_lines;

  void apply(const Event& event) {
    about.apply(event);
    // Most events are mere activity, which the other folds do not use.
    if (std::holds_alternative<event::Activity>(event.what)) return;
    usage.apply(event);
    outline.apply(event);
    const Place place = outline.places.place;
    context.apply(event, place);
    calls.apply(event, place, outline.is_in_entry);
    tool_uses.apply(event, place, about.cwd);
    intervals.apply(event, place);
    tallies.apply(event);
    if (event.is_undone) return;
    hand_off.apply(event);
    latest_work.apply(event);
  }

  LatestWork work() const {
    LatestWork latest{latest_work};
    if (!about.is_turn_open) return latest;
    latest.running_calls = tool_uses.pending;
    for (const auto& [id, interval] : intervals.approvals) latest.open_approvals.push_back(interval);
    return latest;
  }

  SessionSummary summary() const {
    return {.about = about,
            .tokens = usage.whole_log.total(),
            .own_tokens = usage.own.total(),
            .unprompted_tokens = outline.unprompted_tokens,
            .context = context.figures(),
            .entry_count = outline.count(),
            .inherited_entry_count = outline.inherited_count,
            .undone_entry_count = outline.places.undone_count,
            .call_count = calls.count,
            .inherited_call_count = calls.inherited_count,
            .tool_use_count = tool_uses.count,
            .undone_lines = undone_lines,
            .logged_costs = tallies.costs,
            .interval_count = intervals.count,
            .work = work()};
  }

  /// Returns the records that are new, or may have changed, since the last call.
  SessionRecords take_records() {
    return {outline.take_entries(),
            calls.take_calls(),
            tool_uses.take_uses(),
            context.content,
            tallies.kept,
            hand_off,
            outline.take_undone_entries(),
            intervals.take_intervals()};
  }
};

}  // namespace wi
