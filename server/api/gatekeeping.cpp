#include "api/gatekeeping.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "agents/hook_settings.h"
#include "api/family_cost.h"
#include "api/problems.h"
#include "api/sessions.h"
#include "api/tasks.h"
#include "api/wording.h"
#include "base/calendar.h"
#include "base/limits.h"
#include "base/log.h"
#include "base/platform.h"
#include "base/process.h"

namespace wi::api {
namespace {

using breakpoints::Figures;
using breakpoints::Ruling;

constexpr Wanted kForFigures{.calls = true, .tool_uses = true};

/// By the index if it can be, so that only what was appended is read.
SessionFamily family_behind(Service& service, const std::string& id, const std::string& log) {
  try {
    return service.history()->family(id, kForFigures);
  } catch (const Error& error) {
    if (error.fault() != Fault::NotFound || !status_of(log)) throw;
    return read_family(service, log, kForFigures);
  }
}

Figures figures_of(Service& service, const std::string& id, const std::string& log,
                   std::optional<std::int64_t> told_window) {
  try {
    const SessionFamily family = family_behind(service, id, log);
    if (family.session.summary.about.why_no_figures())
      return {.why_unknown = "the session's log cannot be read"};
    const std::shared_ptr<const Config> config = service.config();
    const FamilyCost cost(family, pricer_for(config->settings));
    ContextFigures context = family.session.summary.context;
    if (told_window) context.window = told_window;
    const std::set<std::string> unpriced = cost.unpriced_models();
    return {.context = context,
            .dollars = cost.total.priced_dollars,
            .why_cost_is_partial =
                unpriced.empty()
                    ? ""
                    : fmt::format(R"(there is no price for {}. Add one to "prices" in the config file)",
                                  models_text(unpriced)),
            .timeline = moments_of(family.session)};
  } catch (const Error&) {
    return {.why_unknown = "the session's log was not found"};
  }
}

/// A hook that runs out of time lets the call through, so a hold must end well before.
double seconds_before_timeout(const Agent& agent, const breakpoints::Call& call,
                              const std::string& our_command) {
  const HookFiles& files = agent.traits().hook_files;
  std::optional<double> shortest;
  const Path project = call.project.empty() ? call.cwd : call.project;
  for (const Path& file :
       {agent.home() / files.of_user, project / files.of_project, project / files.of_team}) {
    try {
      const std::optional<double> seconds =
          seconds_for_our_tool_hook(InputFile(file).read_at(0, limits::kEditedFileBytes), our_command);
      if (seconds) shortest = std::min(*seconds, shortest.value_or(*seconds));
    } catch (const std::runtime_error&) {
      continue;  // then it has no hook of ours
    }
  }
  const double timeout = shortest.value_or(kUsualHookSeconds);
  return timeout - std::min(10.0, timeout / 3);
}

Ruling put_to_rules(Service& service, const breakpoints::Call& call, std::function<Figures()> measure,
                    const std::function<double()>& longest_hold) {
  const Time began_at = milliseconds_now();
  const CallerWatch caller;
  const BreakpointSettings settings = service.config()->settings.breakpoints;
  const auto deadline = [&] {
    return began_at + static_cast<Time>(1000 * std::min<double>(settings.hold_seconds, longest_hold()));
  };
  // The plugin goes by the first of these to know that silence is no fault.
  const auto notice = [&](std::optional<std::int64_t> held) {
    if (held)
      log::info(
          fmt::format("Paused at a breakpoint. `workspace-inspector break continue {}` goes on.", *held));
    if (!held && call.gate.empty()) log::info("Breakpoints are armed.");
  };
  return breakpoints::judge(service.state_folder(), settings, call,
                            {std::move(measure), deadline, notice, [&] { return caller.is_gone(); }});
}

Figures figures_of_task(Service& service, const std::string& id) {
  if (id.empty()) return {.why_unknown = "the gate has no task"};
  TaskStory story = show_task(service, id);
  const std::vector<std::string>& sessions = story.task.session_ids;
  Figures figures = sessions.empty() ? Figures{.why_unknown = "the task has no session"}
                                     : figures_of(service, sessions.back(), "", std::nullopt);
  figures.timeline = std::move(story.timeline);
  return figures;
}

void note_passage(Service& service, const breakpoints::Task& task, GateOutcome& outcome) {
  breakpoints::Store store = open_store(service);
  const std::string hit = outcome.ruling.hit ? fmt::format(" (hit {})", *outcome.ruling.hit) : "";
  breakpoints::add_line(store, task, "gate", outcome.gate, (outcome.may_pass() ? "passed" : "stopped") + hit);
  if (outcome.may_pass()) return;
  for (const std::string& failure :
       breakpoints::end_task(store, task, breakpoints::TaskStatus::Stopped, "breakpoint").failures) {
    outcome.warnings.push_back({"clean-up-failed", failure});
  }
}

}  // namespace

Ruling judge_tool_call(Service& service, const Agent& agent, const HookCall& hook,
                       const std::string& our_command) {
  const HookFiles& files = agent.traits().hook_files;
  const std::optional<std::string> project =
      files.project_variable != nullptr ? platform::variable(files.project_variable) : std::nullopt;
  const breakpoints::Call call{.agent = std::string(agent.name()),
                               .session_id = hook.session_id,
                               .subagent_id = hook.subagent_id,
                               .turn_id = files.can_end_turn ? "" : hook.turn_id,
                               .cwd = hook.cwd,
                               .tool = hook.tool,
                               .arguments = hook.arguments,
                               .call_id = hook.call_id,
                               .project = project ? platform::absolute_path(*project) : Path()};
  const auto measure = [&] {
    return figures_of(service, hook.session_id, hook.log,
                      hook.subagent_id.empty() ? hook.context_window : std::nullopt);
  };
  return put_to_rules(service, call, measure, [&] {
    return files.of_user.empty() ? HUGE_VAL : seconds_before_timeout(agent, call, our_command);
  });
}

GateOutcome pass_gate(Service& service, const Parameters& parameters) {
  GateOutcome outcome{parameters.required_note("name")};
  // Trouble with its task must not decide whether a pipeline goes on.
  const auto attempt = [&](const std::function<void()>& work) {
    try {
      work();
    } catch (const std::runtime_error& error) {
      outcome.warnings.push_back({as_error(error).code(), error.what()});
    }
  };
  const std::string typed = parameters.note("task");
  std::optional<breakpoints::Task> task;
  attempt([&] {
    if (typed.empty()) return;
    breakpoints::Store store = open_store(service);
    task = breakpoints::find_task(store, typed);
  });
  if (task && task->status > breakpoints::TaskStatus::Done) {
    outcome.ruling = {Ruling::Kind::Stop, fmt::format("{} has ended as {}.", task->id,
                                                      breakpoints::task_status_name(task->status))};
    return outcome;
  }

  const breakpoints::Call call{
      .gate = outcome.gate, .task_id = task ? task->id : typed, .cwd = platform::absolute_path(".")};
  outcome.ruling = put_to_rules(
      service, call, [&] { return figures_of_task(service, task ? task->id : ""); }, [] { return HUGE_VAL; });
  if (task) attempt([&] { note_passage(service, *task, outcome); });
  return outcome;
}

Json gate_json(const GateOutcome& outcome) {
  return Json::object({{"gate", outcome.gate},
                       {"passed", outcome.may_pass()},
                       {"reason", outcome.may_pass() ? Json(nullptr) : Json(outcome.ruling.reason)},
                       {"hit", outcome.ruling.hit},
                       {"warnings", Json::array(outcome.warnings, warning_json)}});
}

}  // namespace wi::api
