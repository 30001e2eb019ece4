#include "features/findings/time_waste.h"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "base/text/text.h"
#include "features/findings/repeats.h"

namespace wi::findings {
namespace {

using TurnLengths = std::unordered_map<std::int64_t, Time>;

bool is_most_of_turn(Time milliseconds, const Place& place, const TurnLengths& turns) {
  const auto turn = turns.find(place.turn);
  return turn != turns.end() && milliseconds >= turn->second / 2;
}

/// Where approvals are not logged, most calls that seem slow were waiting for one. A command is stopped at
/// its time limit, which is two minutes at most unless the model asks for more.
bool is_surely_at_work(const ToolUse& use) {
  constexpr Time kDefaultTimeout = 120'000;
  constexpr Time kTimeToStop = 10'000;
  const bool has_timed_out = ascii_lowercase(use.error).find("timed out") != std::string::npos;
  const bool was_refused = use.status == ToolStatus::Failed && !use.exit_code && !has_timed_out;
  const Time limit = std::max(use.timeout_milliseconds, has_timed_out ? kDefaultTimeout : 0);
  return use.role == ToolRole::Command && !was_refused && use.milliseconds <= limit + kTimeToStop;
}

void add_slow_calls(const Evidence& evidence, const TurnLengths& turns, std::vector<Finding>& findings) {
  constexpr Time kMinMilliseconds = 120'000;
  constexpr Time kMinMillisecondsOfApproval = 600'000;
  const bool logs_approvals = evidence.session.agent->traits().logs_approvals;
  std::map<std::string_view, Time> approval_times;
  for (const Interval& interval : evidence.session.records.intervals) {
    if (interval.kind == IntervalKind::Approval)
      approval_times[interval.call_id] += interval.end - interval.start;
  }

  std::map<std::pair<Digest, bool>, std::size_t> index_by_request;
  for (const ToolUse* use : evidence.tool_calls) {
    if (use->milliseconds < kMinMilliseconds || !evidence.period.contains(use->time)) continue;
    const Time milliseconds = *use->milliseconds - approval_times[use->call_id];
    const bool is_own_time = logs_approvals || is_surely_at_work(*use);
    if (milliseconds < (is_own_time ? kMinMilliseconds : kMinMillisecondsOfApproval) ||
        !is_most_of_turn(milliseconds, use->place, turns) || use->role == ToolRole::Subagent ||
        is_polling(*use) || (!is_own_time && use->role != ToolRole::Command))
      continue;
    const auto [index, is_new] = index_by_request.try_emplace({use->request, is_own_time}, findings.size());
    if (is_new)
      findings.push_back({.kind = FindingKind::SlowCall,
                          .cause = is_own_time ? "" : "approval",
                          .tool = use->name,
                          .subject = use->subject});
    Finding& finding = findings[index->second];
    ++finding.count;
    if (is_own_time) finding.evidence = use->error;
    finding.milliseconds = add_counts(finding.milliseconds.value_or(0), milliseconds);
    finding.occurrences.push_back(Occurrence::of(*use));
  }
}

void add_retry_storms(const Evidence& evidence, const TurnLengths& turns, std::vector<Finding>& findings) {
  constexpr std::int64_t kMinRetries = 3;
  constexpr Time kMinMilliseconds = 30'000;
  const Time began_at = evidence.session.summary.about.began_at.value_or(0);
  std::map<std::int64_t, Finding> by_turn;
  for (const Interval& retry : evidence.session.records.intervals) {
    if (retry.kind != IntervalKind::Retry || retry.end < began_at || !evidence.period.contains(retry.start))
      continue;
    Finding& storm = by_turn.try_emplace(retry.place.turn, Finding{FindingKind::RetryStorm}).first->second;
    ++storm.count;
    storm.evidence = retry.label;
    storm.milliseconds = add_counts(storm.milliseconds.value_or(0), retry.end - retry.start);
    storm.occurrences.push_back({retry.place, "", retry.start});
  }
  for (auto& [turn, storm] : by_turn) {
    if (storm.count >= kMinRetries && storm.milliseconds >= kMinMilliseconds &&
        is_most_of_turn(*storm.milliseconds, storm.occurrences.front().place, turns))
      findings.push_back(std::move(storm));
  }
}

}  // namespace

std::vector<Finding> find_time_waste(const Evidence& evidence) {
  TurnLengths turns;
  for (const Interval& interval : evidence.session.records.intervals) {
    if (interval.kind == IntervalKind::Turn) turns[interval.place.turn] += interval.end - interval.start;
  }
  std::vector<Finding> findings;
  add_slow_calls(evidence, turns, findings);
  add_retry_storms(evidence, turns, findings);
  return findings;
}

}  // namespace wi::findings
