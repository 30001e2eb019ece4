#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/json.h"
#include "history/history.h"

namespace wi::timeline {

/// Where spans overlap, the time counts for the kind that comes first here. A subagent's own span counts for
/// none, since it is either within a tool call or in the background.
enum class SpanKind : std::uint8_t { Waiting, Tool, Model, Compaction, Retry, Subagent };

/// It points into the session's records.
struct Span {
  SpanKind kind = SpanKind::Model;
  Place place;
  Time start = 0;
  Time end = 0;
  bool is_open = false;
  const ToolUse* call = nullptr;
  const Interval* interval = nullptr;
  const Session* subagent = nullptr;

  Time milliseconds() const { return end - start; }
};

/// The parts add up to `elapsed`, all in milliseconds.
struct TimeTotals {
  Time elapsed = 0;
  Time waiting = 0;
  Time tool = 0;
  Time model = 0;
  Time retry = 0;

  Time other() const { return elapsed - waiting - tool - model - retry; }
  void add(const TimeTotals& more);
};

struct TurnTime {
  Place place;
  Time start = 0;
  Time end = 0;
  bool is_open = false;
  TimeTotals totals;
};

struct Timeline {
  std::vector<Span> spans;  ///< They are in the order that they began.
  std::vector<TurnTime> turns;
  TimeTotals totals;  ///< The pauses between turns are left out.
  bool are_approvals_logged = false;
};

constexpr ReadOptions kForTimeline{.tool_uses = true, .intervals = true};

/// Covers only `entry` if that is set, and otherwise every turn.
Timeline make_timeline(const SessionFamily& family, std::optional<std::int64_t> entry);

/// If there are more than `longest` spans, it lists only that many of the longest.
Json timeline_json(const Timeline& timeline, std::size_t longest);

}  // namespace wi::timeline
