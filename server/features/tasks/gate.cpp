#include "features/tasks/gate.h"

#include <fmt/format.h>

#include <cmath>

#include "app/common_json.h"
#include "base/process/platform.h"
#include "features/breakpoints/check.h"
#include "features/tasks/operations.h"

namespace wi::tasks {
namespace {

breakpoints::SessionFigures figures_of_task(Service& service, const std::string& id) {
  if (id.empty()) return {.why_unknown = "the gate has no task"};
  TaskDetails details = show_task(service, id);
  const std::vector<std::string>& sessions = details.task.session_ids;
  breakpoints::SessionFigures figures =
      sessions.empty() ? breakpoints::SessionFigures{.why_unknown = "the task has no session"}
                       : breakpoints::read_figures(service, sessions.back(), "", std::nullopt);
  figures.timeline = std::move(details.timeline);
  return figures;
}

void record_gate_outcome(Service& service, const Task& task, GateOutcome& outcome) {
  Store store = breakpoints::open_store(service);
  const std::string hit = outcome.decision.hit ? fmt::format(" (hit {})", *outcome.decision.hit) : "";
  add_timeline_entry(store, task, "gate", outcome.gate,
                     (outcome.may_pass()                 ? "passed"
                      : outcome.decision.outcome.empty() ? "stopped"
                                                         : outcome.decision.outcome) +
                         hit);
  if (outcome.may_pass()) return;
  for (const std::string& failure : end_task(store, task, TaskStatus::Stopped, "breakpoint").failures) {
    outcome.warnings.push_back({"clean-up-failed", failure});
  }
}

}  // namespace

GateOutcome pass_gate(Service& service, const Parameters& parameters) {
  GateOutcome outcome{parameters.required_note("name")};
  // A failure to read or update the task must not decide whether the pipeline goes on.
  const auto attempt = [&](const std::function<void()>& work) {
    try {
      work();
    } catch (const std::runtime_error& error) {
      outcome.warnings.push_back({as_error(error).code(), error.what()});
    }
  };
  const std::string typed = parameters.note("task");
  std::optional<Task> task;
  attempt([&] {
    if (typed.empty()) return;
    Store store = breakpoints::open_store(service);
    task = find_task(store, typed);
  });
  if (task && task->status > TaskStatus::Done) {
    outcome.decision = {breakpoints::CallDecision::Kind::Stop,
                        fmt::format("{} has ended as {}.", task->id, task_status_name(task->status))};
    return outcome;
  }

  const breakpoints::PendingCall call{
      .gate = outcome.gate, .task_id = task ? task->id : typed, .cwd = platform::absolute_path(".")};
  outcome.decision = breakpoints::check_call(
      service, call, {[&] { return figures_of_task(service, task ? task->id : ""); }},
      [] { return HUGE_VAL; }, breakpoints::print_progress);
  if (!outcome.decision.warning.empty())
    outcome.warnings.push_back({"state-unavailable", outcome.decision.warning});
  if (task) attempt([&] { record_gate_outcome(service, *task, outcome); });
  return outcome;
}

Json gate_json(const GateOutcome& outcome) {
  return Json::object({{"gate", outcome.gate},
                       {"passed", outcome.may_pass()},
                       {"reason", outcome.may_pass() ? Json(nullptr) : Json(outcome.decision.reason)},
                       {"hit", outcome.decision.hit},
                       {"warnings", Json::array(outcome.warnings, warning_json)}});
}

}  // namespace wi::tasks
