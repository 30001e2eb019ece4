#include "features/breakpoints/check.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "agents/hooks/settings_file.h"
#include "app/formatting.h"
#include "app/session_lookup.h"
#include "base/calendar.h"
#include "base/limits.h"
#include "base/log.h"
#include "base/process/platform.h"
#include "base/process/subprocess.h"
#include "features/breakpoints/enforcement.h"
#include "features/breakpoints/hits.h"
#include "features/limits/report.h"
#include "features/usage/session_cost.h"

namespace wi::breakpoints {
namespace {

constexpr ReadOptions kForFigures{.calls = true, .tool_uses = true};

SessionFigures context_figures_of(const Session& session, std::optional<std::int64_t> reported_window) {
  if (session.summary.about.why_no_figures()) return {.why_unknown = "the session's log cannot be read"};
  SessionFigures figures{.context = session.summary.context,
                         .turn_began_at = session.summary.work.turn_began_at};
  if (reported_window) figures.context.window = reported_window;
  return figures;
}

/// Returns the longest that a pause may last. An agent runs the call when its hook times out, so the pause
/// must end well before that.
double seconds_before_timeout(const Agent& agent, const PendingCall& call, const std::string& our_command) {
  const HookFiles& files = agent.traits().hook_files;
  std::optional<double> shortest;
  const Path project = call.project.empty() ? call.cwd : call.project;
  for (const Path& file :
       {agent.home() / files.user_file, project / files.project_file, project / files.team_file}) {
    try {
      const std::optional<double> seconds =
          read_tool_hooks(InputFile(file).read_at(0, limits::kEditedFileBytes), our_command).shortest_seconds;
      if (seconds) shortest = std::min(*seconds, shortest.value_or(*seconds));
    } catch (const std::runtime_error&) {
      continue;  // A file that is missing or unreadable has no hook of ours.
    }
  }
  const double timeout = shortest.value_or(kDefaultHookSeconds);
  return timeout - std::min(10.0, timeout / 3);
}

/// A hook may give a subagent's id without the prefix that its log has.
std::vector<ToolUse> tool_uses_of(Service& service, const SessionFamily& family,
                                  const std::string& subagent_id) {
  const auto subagent = std::ranges::find_if(
      family.subagents, [&](const Session& each) { return each.id.ends_with(subagent_id); });
  if (subagent == family.subagents.end()) return {};
  return service.history()->session(subagent->id, {.tool_uses = true}).records.tool_uses;
}

void keep_fuller(std::optional<Allowance>& fullest, Allowance other) {
  if (!fullest || other.used_percent > fullest->used_percent) fullest = std::move(other);
}

std::optional<Allowance> fullest_limit(Service& service, const PendingCall& call) {
  std::vector<Warning> warnings;
  std::optional<Allowance> fullest;
  for (const plan_limits::PlanWindow& window :
       plan_limits::find_plan_windows(service, milliseconds_now(), warnings)) {
    if (window.agent == call.agent)
      keep_fuller(fullest,
                  {plan_limits::window_label(window.minutes), window.used_percent, window.resets_at});
  }
  return fullest;
}

std::optional<Allowance> fullest_budget(Service& service, const PendingCall& call) {
  // A session's first call can come before its log does, so its project is taken from the call if need be.
  SessionMetadata origin{.agent = call.agent, .cwd = call.cwd, .project_folder = call.project};
  const plan_limits::LimitsReport report = plan_limits::report_limits(service, {{{"plans", "false"}}});
  if (report.budgets.empty()) return std::nullopt;
  for (const IndexedLog& log : service.history()->all_sessions().sessions()) {
    if (log.id == call.session_id) origin.project_folder = log.project_folder;
  }
  std::optional<Allowance> fullest;
  for (const plan_limits::BudgetStatus& status : report.budgets) {
    if (plan_limits::is_covered(origin, status.budget))
      keep_fuller(fullest, {std::string(status.budget.period_name()), status.used_percent(), status.end});
  }
  return fullest;
}

}  // namespace

std::vector<TimelineEntry> timeline_of(const Session& session) {
  std::vector<TimelineEntry> entries;
  for (const ToolUse& use : session.records.tool_uses) {
    const char* const outcome = use.status == ToolStatus::Failed || use.exit_code ? " (failed)" : "";
    if (use.is_call) entries.push_back({use.time, "tool", use.name, subject_in_whole_words(use) + outcome});
  }
  return entries;
}

SessionFigures read_figures(Service& service, const std::string& id, const std::string& log,
                            std::optional<std::int64_t> reported_window, const std::string& subagent_id) {
  try {
    const SessionFamily family = find_hook_session(service, id, log, kForFigures);
    SessionFigures figures = context_figures_of(family.session, reported_window);
    if (!figures.why_unknown.empty()) return figures;
    const usage::FamilyCost cost(family, service.prices());
    figures.dollars = cost.total.priced_dollars;
    if (const std::set<std::string> unpriced = cost.unpriced_models(); !unpriced.empty()) {
      figures.why_cost_is_partial = fmt::format(
          R"(there is no price for {}. Add one to "prices" in the config file)", models_text(unpriced));
    }
    figures.timeline = timeline_of(family.session);
    figures.tool_uses =
        subagent_id.empty() ? family.session.records.tool_uses : tool_uses_of(service, family, subagent_id);
    return figures;
  } catch (const Error&) {
    return {.why_unknown = "the session's log was not found"};
  }
}

void print_progress(const CheckProgress& progress) {
  if (progress.paused_hit)
    log::info(fmt::format("Paused at a breakpoint. `workspace-inspector break continue {}` goes on.",
                          *progress.paused_hit));
  // The plugin of release 0.1.0 looks for this sentence and the one above, so they must not be reworded.
  else if (!progress.is_gate)
    log::info("Breakpoints are armed.");
}

CallDecision check_call(Service& service, const PendingCall& call, CallFacts facts,
                        const std::function<double()>& longest_pause_seconds, ProgressListener on_progress) {
  const Time began_at = milliseconds_now();
  const CallerWatch caller;
  const BreakpointSettings settings = service.config()->settings.breakpoints;
  const auto deadline = [&] {
    return began_at +
           static_cast<Time>(1000 * std::min<double>(settings.hold_seconds, longest_pause_seconds()));
  };
  const auto report_progress = [&](std::optional<std::int64_t> paused_hit) {
    on_progress({!call.gate.empty(), paused_hit});
  };
  return evaluate_rules(service.state_folder(), settings, call,
                        {std::move(facts), deadline, report_progress, [&] { return caller.is_gone(); }});
}

CallDecision check_tool_call(Service& service, const Agent& agent, const HookInput& hook,
                             const std::string& our_command, ProgressListener on_progress) {
  const HookFiles& files = agent.traits().hook_files;
  const std::optional<std::string> project =
      files.project_variable != nullptr ? platform::variable(files.project_variable) : std::nullopt;
  const PendingCall call{.agent = std::string(agent.name()),
                         .session_id = hook.session_id,
                         .subagent_id = hook.subagent_id,
                         .turn_id = files.can_end_turn ? "" : hook.turn_id,
                         .cwd = hook.cwd,
                         .tool = hook.tool,
                         .arguments = hook.arguments,
                         .call_id = hook.call_id,
                         .project = project ? platform::absolute_path(*project) : Path()};
  const std::optional<std::int64_t> window = hook.subagent_id.empty() ? hook.context_window : std::nullopt;
  const auto get_figures = [&] {
    return read_figures(service, hook.session_id, hook.log, window, hook.subagent_id);
  };
  const auto get_context_figures = [&] {
    try {
      return context_figures_of(service.history()->session(hook.session_id), window);
    } catch (const Error&) {
      return get_figures();
    }
  };
  const auto find_collision = [&](const std::set<Path>& written_files) {
    const Time now = milliseconds_now();
    return FileTouches(*service.history(), now - FileTouches::kCollisionWindow)
        .find_collision(call.session_id, written_files, now);
  };
  note_hook_call(service.state_folder(), agent.name());
  return check_call(
      service, call,
      {get_figures, find_collision, [&] { return fullest_limit(service, call); },
       [&] { return fullest_budget(service, call); }, get_context_figures},
      [&] { return files.user_file.empty() ? HUGE_VAL : seconds_before_timeout(agent, call, our_command); },
      on_progress);
}

void note_turn_end(Service& service, const std::string& session_id) {
  if (!is_marked_armed(service.state_folder())) return;
  try {
    Store store(service.state_folder(), {});
    const PendingCall caller{.session_id = session_id};
    if (stepping_of(store, caller) && end_stepping(store, caller)) unmark_if_disarmed(store);
  } catch (const std::runtime_error&) {
    return;  // The session's next call finds that its turn is a new one.
  }
}

}  // namespace wi::breakpoints
