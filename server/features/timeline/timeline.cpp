#include "features/timeline/timeline.h"

#include <algorithm>
#include <array>
#include <map>
#include <span>

#include "app/common_json.h"
#include "app/formatting.h"

namespace wi::timeline {
namespace {

SpanKind kind_of(const Interval& interval) {
  if (interval.kind == IntervalKind::Approval) return SpanKind::Waiting;
  if (interval.kind == IntervalKind::Retry) return SpanKind::Retry;
  return interval.kind == IntervalKind::Compaction ? SpanKind::Compaction : SpanKind::Model;
}

/// A call without a result lasted until its turn's last line.
std::vector<Span> own_spans(const SessionRecords& records) {
  std::map<std::int64_t, const Interval*> last_part_of_turn;
  for (const Interval& interval : records.intervals) {
    if (interval.kind == IntervalKind::Turn) last_part_of_turn[interval.place.turn] = &interval;
  }
  std::vector<Span> spans;
  spans.reserve(records.intervals.size() + records.tool_uses.size());
  const auto extend_to_turn_end = [&](Span& span) {
    const auto turn = last_part_of_turn.find(span.place.turn);
    if (turn == last_part_of_turn.end()) return;
    span.end = std::max(span.end, turn->second->end);
    span.is_open = turn->second->is_open;
  };

  for (const Interval& interval : records.intervals) {
    if (interval.kind == IntervalKind::Turn) continue;
    spans.push_back(
        {kind_of(interval), interval.place, interval.start, interval.end, false, nullptr, &interval});
    if (interval.is_open) extend_to_turn_end(spans.back());
  }
  for (const ToolUse& use : records.tool_uses) {
    if (!use.is_call || use.time == 0) continue;
    const SpanKind kind = use.waits_for_person() ? SpanKind::Waiting : SpanKind::Tool;
    spans.push_back({kind, use.place, use.time, use.time + use.milliseconds.value_or(0), false, &use});
    if (use.status == ToolStatus::Pending) extend_to_turn_end(spans.back());
  }
  return spans;
}

void add_subagent_spans(const SessionFamily& family, std::span<const TurnTime> turns,
                        std::vector<Span>& spans) {
  for (const Session& subagent : family.subagents) {
    const AboutFold& about = subagent.summary.about;
    if (about.is_internal || !about.began_at || about.updated_at < about.began_at) continue;
    const auto after = std::ranges::upper_bound(turns, *about.began_at, {}, &TurnTime::start);
    if (after == turns.begin()) continue;
    const TurnTime& turn = *std::prev(after);
    spans.push_back({SpanKind::Subagent, turn.place, *about.began_at, *about.updated_at,
                     about.is_turn_open && turn.is_open, nullptr, nullptr, &subagent});
  }
}

/// Returns the turns in which the agent did anything, in the order of time and without overlaps.
std::vector<TurnTime> turns_of(const SessionRecords& records) {
  std::vector<TurnTime> turns;
  for (const Interval& interval : records.intervals) {
    if (interval.kind == IntervalKind::Turn && (interval.end > interval.start || interval.is_open))
      turns.push_back({interval.place, interval.start, interval.end, interval.is_open});
  }
  std::ranges::stable_sort(turns, {}, &TurnTime::start);
  for (Time covered_until = 0; TurnTime& turn : turns) {
    turn.start = std::max(turn.start, covered_until);
    covered_until = turn.end = std::max(turn.end, turn.start);
  }
  return turns;
}

/// Sweeps over the moments at which a span begins or ends, and counts each stretch between two of them once.
void share_out_time(std::span<const Span> spans, std::vector<TurnTime>& turns) {
  struct Boundary {
    Time time = 0;
    SpanKind kind = SpanKind::Model;
    int change = 0;
  };
  std::vector<Boundary> boundaries;
  boundaries.reserve(2 * spans.size());
  for (const Span& span : spans) {
    boundaries.push_back({span.start, span.kind, 1});
    boundaries.push_back({span.end, span.kind, -1});
  }
  std::ranges::sort(boundaries, {}, &Boundary::time);

  constexpr std::array kTotalOfKind{&TimeTotals::waiting, &TimeTotals::tool, &TimeTotals::model,
                                    &TimeTotals::model, &TimeTotals::retry};
  std::array<int, kTotalOfKind.size()> running{};
  auto next = boundaries.begin();
  for (TurnTime& turn : turns) {
    turn.totals.elapsed = turn.end - turn.start;
    for (Time time = turn.start; time < turn.end;) {
      for (; next != boundaries.end() && next->time <= time; ++next)
        running.at(static_cast<std::size_t>(next->kind)) += next->change;
      const Time until = next == boundaries.end() ? turn.end : std::min(turn.end, next->time);
      const auto* const first = std::ranges::find_if(running, [](int count) { return count > 0; });
      if (first != running.end())
        turn.totals.*kTotalOfKind.at(static_cast<std::size_t>(first - running.data())) += until - time;
      time = until;
    }
  }
}

Json totals_json(const TimeTotals& totals) {
  return Json::object({{"elapsedMs", totals.elapsed},
                       {"modelMs", totals.model},
                       {"toolMs", totals.tool},
                       {"waitingMs", totals.waiting},
                       {"retryMs", totals.retry},
                       {"otherMs", totals.other()}});
}

Json turn_json(const TurnTime& turn) {
  return Json::object({{"place", place_json(turn.place)},
                       {"start", turn.start},
                       {"end", turn.end},
                       {"open", turn.is_open},
                       {"totals", totals_json(turn.totals)}});
}

/// There can be many thousands of spans, so each has only the fields of its kind.
Json span_json(const Span* span) {
  constexpr auto kKinds =
      std::to_array<std::string_view>({"waiting", "tool", "model", "compaction", "retry", "subagent"});
  std::string_view call_id;
  if (span->call != nullptr) call_id = span->call->call_id;
  if (span->interval != nullptr) call_id = span->interval->call_id;
  Json json = Json::object({{"kind", kKinds.at(static_cast<std::size_t>(span->kind))},
                            {"place", place_json(span->place, call_id)},
                            {"start", span->start},
                            {"end", span->end},
                            {"durationMs", span->milliseconds()},
                            {"open", span->is_open}});
  if (span->call != nullptr)
    return std::move(json).with(
        {{"name", span->call->name}, {"subject", span->call->subject}, {"failed", span->call->has_failed()}});
  if (span->subagent != nullptr)
    return std::move(json).with(
        {{"name", subagent_label(*span->subagent)}, {"sessionId", span->subagent->id}});
  return span->interval->label.empty() ? std::move(json)
                                       : std::move(json).with({{"subject", span->interval->label}});
}

}  // namespace

void TimeTotals::add(const TimeTotals& more) {
  elapsed += more.elapsed;
  waiting += more.waiting;
  tool += more.tool;
  model += more.model;
  retry += more.retry;
}

Timeline make_timeline(const SessionFamily& family, std::optional<std::int64_t> entry) {
  Timeline timeline{own_spans(family.session.records), turns_of(family.session.records)};
  timeline.are_approvals_logged = family.session.agent->traits().logs_approvals;
  share_out_time(timeline.spans, timeline.turns);
  add_subagent_spans(family, timeline.turns, timeline.spans);
  if (entry) {
    std::erase_if(timeline.spans, [&](const Span& span) { return span.place.entry != entry; });
    std::erase_if(timeline.turns, [&](const TurnTime& turn) { return turn.place.entry != entry; });
  }
  std::ranges::stable_sort(timeline.spans, {}, &Span::start);
  for (const TurnTime& turn : timeline.turns) timeline.totals.add(turn.totals);
  return timeline;
}

Json timeline_json(const Timeline& timeline, std::size_t longest) {
  std::vector<const Span*> listed(timeline.spans.size());
  std::ranges::transform(timeline.spans, listed.begin(), [](const Span& span) { return &span; });
  if (listed.size() > longest) {
    std::ranges::stable_sort(listed, std::greater(), &Span::milliseconds);
    listed.resize(longest);
    std::ranges::sort(listed);
  }
  return Json::object({{"spans", Json::array(listed, span_json)},
                       {"spanCount", timeline.spans.size()},
                       {"turns", Json::array(timeline.turns, turn_json)},
                       {"totals", totals_json(timeline.totals)},
                       {"approvalsLogged", timeline.are_approvals_logged}});
}

}  // namespace wi::timeline
