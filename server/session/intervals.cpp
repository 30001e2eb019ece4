#include "session/intervals.h"

#include <algorithm>
#include <utility>

#include "base/overloaded.h"
#include "base/text/text.h"

namespace wi {
namespace {

constexpr std::size_t kLabelGraphemes = 200;
constexpr std::size_t kMaxOpenApprovals = 100;

}  // namespace

bool is_work(const Event& event) {
  return event.time &&
         std::visit(Overloaded{
                        [](const event::Reply&) { return true; },
                        [](const event::ToolCalled&) { return true; },
                        [](const event::ToolReturned& returned) { return !returned.is_synthetic; },
                        [](const event::ApprovalAsked&) { return true; },
                        [](const event::RetryPlanned&) { return true; },
                        [](const event::Compacted&) { return true; },
                        [](const event::TurnEnded& ended) {
                          return ended.is_certain || ended.outcome == TurnOutcome::Failed;
                        },
                        [](const auto&) { return false; },
                    },
                    event.what);
}

void IntervalsFold::apply(const Event& event, const Place& place) {
  if (!event.time) return;
  const Time time = *event.time;
  if (turn && is_work(event)) turn->end = std::max(turn->end, time);
  std::visit(
      Overloaded{
          [&](const event::TurnStarted&) {
            finish_turn();
            turn = begin(IntervalKind::Turn, place, time, time);
            turn->is_open = true;
            has_turn_prompt = false;
            ready_at = time;
          },
          [&](const event::Prompt&) { note_prompt(time, place); },
          [&](const event::StepStarted& step) {
            finish(model);
            const Time start = std::min(time, step.requested_at.value_or(ready_at == 0 ? time : ready_at));
            model = begin(IntervalKind::Model, place, start, time);
            model->is_open = true;
            has_result_since_request = false;
          },
          [&](const event::Reply&) { note_model_output(time, place); },
          // Some agents report a call's usage only after its tools have run.
          [&](const event::UsageSampled& sample) {
            if (!has_result_since_request && !sample.is_inline_subagent) note_model_output(time, place);
          },
          [&](const event::ToolReturned& returned) {
            has_result_since_request |= !returned.is_synthetic;
            if (!returned.is_synthetic) ready_at = std::max(ready_at, time);
          },
          [&](const event::RetryPlanned& retry) { note_retry(retry, time, place); },
          [&](const event::CallRetried&) {
            if (!model) model = begin(IntervalKind::Model, place, time, time);
            model->is_open = true;
            has_result_since_request = false;
          },
          [&](const event::Compacted& compacted) {
            if (turn && !compacted.is_by_last_call)
              finished.push_back(begin(IntervalKind::Compaction, place, std::min(ready_at, time), time));
            ready_at = std::max(ready_at, time);
          },
          [&](const event::ApprovalAsked& asked) {
            if (approvals.size() == kMaxOpenApprovals) return;
            Interval wait = begin(IntervalKind::Approval, place, time, time);
            wait.is_open = true;
            wait.call_id = asked.call_id;
            wait.label = excerpt(asked.reason.empty() ? asked.tool : asked.tool + ": " + asked.reason,
                                 kLabelGraphemes);
            approvals.push_back({asked.id, std::move(wait)});
          },
          [&](const event::ApprovalDecided& decided) {
            const auto open = std::ranges::find(approvals, decided.id, &OpenApproval::id);
            if (open == approvals.end()) return;
            open->interval.end = std::max(open->interval.start, time);
            std::optional wait(std::move(open->interval));
            approvals.erase(open);
            if (turn) turn->end = std::max(turn->end, time);
            finish(wait);
          },
          [&](const event::TurnEnded& ended) {
            // A call that gave no output ran until the turn's end.
            if (model && model->is_open && is_work(event)) note_model_output(time, place);
            if (turn) turn->is_open = false;
            if (ended.is_certain) finish_turn();
          },
          [](const auto&) {},
      },
      event.what);
}

std::vector<Interval> IntervalsFold::take_intervals() {
  if (turn) finished.push_back(*turn);
  if (model) finished.push_back(*model);
  for (const OpenApproval& approval : approvals) finished.push_back(approval.interval);
  std::ranges::sort(finished, {}, &Interval::index);
  return std::exchange(finished, {});
}

Interval IntervalsFold::begin(IntervalKind kind, const Place& place, Time start, Time end) {
  return {.index = count++, .kind = kind, .place = place, .start = start, .end = end};
}

void IntervalsFold::finish(std::optional<Interval>& interval) {
  if (!interval) return;
  interval->is_open = false;
  finished.push_back(*std::exchange(interval, std::nullopt));
}

void IntervalsFold::finish_turn() {
  for (OpenApproval& approval : std::exchange(approvals, {})) {
    std::optional wait(std::move(approval.interval));
    if (turn) wait->end = std::max(wait->end, turn->end);
    finish(wait);
  }
  finish(model);
  finish(turn);
}

/// A turn and its first model call can be logged before their prompt, and then move to its entry.
void IntervalsFold::note_prompt(Time time, const Place& place) {
  if (turn && has_turn_prompt) {
    turn->end = std::max(turn->end, time);
    finish(turn);
  }
  if (!turn) turn = begin(IntervalKind::Turn, place, time, time);
  turn->place = place;
  turn->is_open = true;
  has_turn_prompt = true;
  if (model && model->is_open) model->place = place;
  ready_at = std::max(ready_at, time);
}

void IntervalsFold::note_retry(const event::RetryPlanned& retry, Time time, const Place& place) {
  // The failed try is under way already if the agent logs its requests.
  const bool is_under_way = model && !has_result_since_request && model->place.turn == place.turn;
  Interval failed =
      is_under_way ? *std::exchange(model, std::nullopt)
                   : begin(IntervalKind::Retry, place, ready_at == 0 ? time : std::min(ready_at, time), time);
  failed.kind = IntervalKind::Retry;
  failed.end = std::max(failed.start, time + retry.delay_milliseconds);
  failed.is_open = false;
  failed.label = excerpt(retry.reason, kLabelGraphemes);
  ready_at = failed.end;
  finished.push_back(std::move(failed));
}

void IntervalsFold::note_model_output(Time time, const Place& place) {
  if (turn) turn->is_open = true;
  if (!model) return;
  if (model->is_open) model->place = place;
  model->end = std::max(model->end, time);
  model->is_open = false;
  ready_at = std::max(ready_at, time);
}

}  // namespace wi
