#include "features/sessions/current_work.h"

#include <algorithm>
#include <array>

#include "app/common_json.h"
#include "app/formatting.h"
#include "features/breakpoints/hits.h"

namespace wi::sessions {
namespace {

void keep_earlier(std::optional<Wait>& kept, std::optional<Wait> other) {
  if (other && (!kept || other->since < kept->since)) kept = std::move(other);
}

std::optional<Wait> wait_in_log(const LatestWork& work) {
  std::optional<Wait> wait;
  for (const Interval& approval : work.open_approvals) {
    const auto call = std::ranges::find(work.running_calls, approval.call_id, &ToolUse::call_id);
    const bool names_call = call != work.running_calls.end() && !call->subject.empty();
    keep_earlier(wait,
                 Wait{WaitKind::Approval, names_call ? call_text(*call) : approval.label, approval.start});
  }
  for (const ToolUse& call : work.running_calls) {
    if (call.role == ToolRole::Question)
      keep_earlier(wait,
                   Wait{WaitKind::Question, call.subject.empty() ? call.name : call.subject, call.time});
    if (call.role == ToolRole::PlanReview)
      keep_earlier(wait, Wait{WaitKind::Approval, call_text(call), call.time});
  }
  return wait;
}

/// Returns the call that an agent is most likely asking about: the first that is neither a subagent's whole
/// run nor later than `asked_at`.
const ToolUse* first_unanswered_call(std::span<const Session> open_sessions, Time asked_at) {
  // A hook can run a moment before its call's line is written.
  constexpr Time kWriteLag = 2000;
  const ToolUse* first = nullptr;
  for (const Session& session : open_sessions) {
    for (const ToolUse& call : session.summary.work.running_calls) {
      const bool fits = call.role != ToolRole::Subagent && call.time <= asked_at + kWriteLag;
      if (fits && (first == nullptr || call.time < first->time)) first = &call;
    }
  }
  return first;
}

Worker worker_of(const Session& session) {
  const LatestWork& work = session.summary.work;
  return {session.id, subagent_label(session), work.turn_began_at, work.running_calls};
}

Json worker_json(const Worker& worker) {
  const auto call_json = [](const ToolUse& call) {
    return Json::object({{"name", call.name},
                         {"subject", text_or_null(call.subject)},
                         {"since", time_or_null(call.time)},
                         {"place", place_json(call)}});
  };
  return Json::object(
      {{"since", time_or_null(worker.since)}, {"calls", Json::array(worker.calls, call_json)}});
}

}  // namespace

std::string_view wait_name(WaitKind kind) {
  constexpr auto kNames = std::to_array<std::string_view>({"approval", "question", "breakpoint", "limit"});
  return kNames.at(static_cast<std::size_t>(kind));
}

bool CurrentWork::is_in_tool_call() const {
  const auto has_calls = [](const Worker& worker) { return !worker.calls.empty(); };
  return (own && has_calls(*own)) || std::ranges::any_of(subagents, has_calls);
}

WorkFinder::WorkFinder(Service& service, Time now)
    : history_(service.history()),
      state_folder_(service.state_folder()),
      now_(now),
      idle_before_(now - (Time{60'000} * service.config()->settings.idle_minutes)) {
  if (!status_of(StateDatabase::file_in(state_folder_))) return;
  try {
    breakpoints::Store store(state_folder_, {});
    for (const breakpoints::BreakpointHit& hit : breakpoints::paused_hits(store))
      paused_calls_.push_back(
          {hit.call.session_id,
           {WaitKind::Breakpoint, breakpoints::call_summary(hit.call), hit.time, hit.id}});
    approval_requests_ = approval_requests_in(store.database);
  } catch (const std::runtime_error&) {
    return;  // The list still works without these, and the archive warns that state.db cannot be used.
  }
}

CurrentWork WorkFinder::find(const IndexedLog& log, std::span<const IndexedLog* const> subagents) {
  CurrentWork work;
  const auto paused = std::ranges::find(paused_calls_, log.id, &PausedCall::session_id);
  if (paused != paused_calls_.end()) work.wait = paused->wait;

  Time updated_at = plausible_time(log.updated_at, log.status);
  Time last_written_at = written_at(log.status);
  bool may_be_at_work =
      log.is_turn_open || log.is_stopped_by_limit || process_of(log) != nullptr ||
      std::ranges::find(approval_requests_, log.id, &ApprovalRequest::session_id) != approval_requests_.end();
  for (const IndexedLog* subagent : subagents) {
    if (subagent->is_internal) continue;
    updated_at = std::max(updated_at, plausible_time(subagent->updated_at, subagent->status));
    last_written_at = std::max(last_written_at, written_at(subagent->status));
    may_be_at_work |= subagent->is_turn_open;
  }
  if (!may_be_at_work || !is_within_a_day(last_written_at) || is_gone(log, last_written_at)) return work;

  std::vector<Session> open_sessions;
  const ProcessReport* const process = process_of(log);
  // Not every agent logs that a turn was stopped, but its process is then idle.
  const bool is_idle =
      process != nullptr && process->state == ProcessReport::State::Idle && process->since > updated_at;
  if (std::optional<Session> own = is_idle ? std::nullopt : read_if_open(log))
    work.own = worker_of(open_sessions.emplace_back(std::move(*own)));
  for (const IndexedLog* subagent : subagents) {
    // A subagent that was cut off long ago still looks open, so one from an earlier turn must be writing.
    const bool is_current = written_at(subagent->status) >= idle_before_ ||
                            (work.own && subagent->updated_at >= work.own->since) ||
                            subagent->updated_at >= log.updated_at;
    if (std::optional<Session> open =
            is_current && !subagent->is_internal ? read_if_open(*subagent) : std::nullopt)
      work.subagents.push_back(worker_of(open_sessions.emplace_back(std::move(*open))));
  }
  std::ranges::stable_sort(work.subagents, {}, &Worker::since);

  std::optional<Wait> wait;
  for (const Session& session : open_sessions) keep_earlier(wait, wait_in_log(session.summary.work));
  if (!wait) wait = wait_outside_logs(log, open_sessions, updated_at);
  if (!wait && log.is_stopped_by_limit) {
    const LatestWork latest = history_->summary_only(log).summary.work;
    wait = Wait{WaitKind::Limit, latest.limit_message, latest.stopped_by_limit_at.value_or(0)};
  }
  if (!work.wait && wait && is_within_a_day(wait->since)) work.wait = std::move(wait);
  return work;
}

bool WorkFinder::is_within_a_day(Time time) const {
  return std::chrono::milliseconds(now_ - time) < kLongestSilentTurn;
}

bool WorkFinder::is_gone(const IndexedLog& log, Time written_at) {
  if (log.source->is_known_to_be_closed(log.id)) return true;
  // The plugin lists the sessions that its agent has open. One that is being written has another process.
  if (!log.source->traits().has_plugin || written_at >= idle_before_) return false;
  if (!open_in_plugin_) open_in_plugin_.emplace(state_folder_);
  return open_in_plugin_->has_publisher() && !open_in_plugin_->contains(log.id);
}

const ProcessReport* WorkFinder::process_of(const IndexedLog& log) {
  const auto [reports, is_new] = processes_.try_emplace(log.source.get());
  if (is_new) reports->second = log.source->process_reports();
  const auto report = reports->second.find(log.id);
  return report != reports->second.end() ? &report->second : nullptr;
}

std::optional<Session> WorkFinder::read_if_open(const IndexedLog& log) {
  if (!log.is_turn_open || log.is_copy || !is_within_a_day(log.updated_at)) return std::nullopt;
  try {
    // A skim leaves out the tool calls.
    Session session =
        log.source->traits().supports_skim ? history_->session(log.id) : history_->summary_only(log);
    return session.summary.about.is_turn_open ? std::optional(std::move(session)) : std::nullopt;
  } catch (const Error&) {
    return std::nullopt;  // The log has just gone.
  }
}

/// A hook's request stands until the log has moved past the call, or the process says that it has gone on.
std::optional<Wait> WorkFinder::wait_outside_logs(const IndexedLog& log,
                                                  std::span<const Session> open_sessions, Time updated_at) {
  using enum ProcessReport::State;
  const ProcessReport* const process = process_of(log);
  const bool is_process_waiting =
      process != nullptr && (process->state == AwaitsApproval || process->state == AwaitsAnswer);
  for (const ApprovalRequest& request : approval_requests_) {
    if (request.session_id != log.id || request.agent != log.agent) continue;
    const bool has_gone_on = process != nullptr && !is_process_waiting && process->since > request.time;
    if (!has_gone_on &&
        (updated_at <= request.time || first_unanswered_call(open_sessions, request.time) != nullptr))
      return Wait{request.is_question ? WaitKind::Question : WaitKind::Approval, request.text, request.time};
  }
  if (!is_process_waiting) return std::nullopt;
  const ToolUse* const call = first_unanswered_call(open_sessions, now_);
  return Wait{process->state == AwaitsAnswer ? WaitKind::Question : WaitKind::Approval,
              call != nullptr ? call_text(*call) : process->waiting_for,
              process->since != 0 ? process->since : updated_at};
}

Json wait_json(const std::optional<Wait>& wait) {
  if (!wait) return nullptr;
  return Json::object(
      {{"kind", wait_name(wait->kind)}, {"text", wait->text}, {"since", wait->since}, {"hit", wait->hit}});
}

Json work_json(const CurrentWork& work) {
  if (!work.own && work.subagents.empty()) return nullptr;
  const auto subagent_json = [](const Worker& worker) {
    return worker_json(worker).with({{"id", worker.id}, {"name", worker.name}});
  };
  return worker_json(work.own.value_or(Worker{}))
      .with({{"subagents", Json::array(work.subagents, subagent_json)}});
}

}  // namespace wi::sessions
