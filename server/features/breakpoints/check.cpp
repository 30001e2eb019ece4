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
#include "features/usage/session_cost.h"

namespace wi::breakpoints {
namespace {

constexpr ReadOptions kForFigures{.calls = true, .tool_uses = true};

/// Reads through the index if it has the session, so that only what was appended is read.
SessionFamily read_family(Service& service, const std::string& id, const std::string& log) {
  try {
    return service.history()->family(id, kForFigures);
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::NotFound || !status_of(log)) throw;
    return find_session_or_log(service, log, kForFigures);
  }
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
          seconds_for_our_tool_hook(InputFile(file).read_at(0, limits::kEditedFileBytes), our_command);
      if (seconds) shortest = std::min(*seconds, shortest.value_or(*seconds));
    } catch (const std::runtime_error&) {
      continue;  // A file that is missing or unreadable has no hook of ours.
    }
  }
  const double timeout = shortest.value_or(kDefaultHookSeconds);
  return timeout - std::min(10.0, timeout / 3);
}

}  // namespace

std::vector<TimelineEntry> timeline_of(const Session& session) {
  std::vector<TimelineEntry> entries;
  for (const ToolUse& use : session.records.tool_uses) {
    const char* const outcome = use.status == ToolStatus::Failed || use.exit_code ? " (failed)" : "";
    if (use.is_call) entries.push_back({use.time, "tool", use.name, use.subject + outcome});
  }
  return entries;
}

SessionFigures read_figures(Service& service, const std::string& id, const std::string& log,
                            std::optional<std::int64_t> reported_window) {
  try {
    const SessionFamily family = read_family(service, id, log);
    if (family.session.summary.about.why_no_figures())
      return {.why_unknown = "the session's log cannot be read"};
    const usage::FamilyCost cost(family, service.prices());
    ContextFigures context = family.session.summary.context;
    if (reported_window) context.window = reported_window;
    const std::set<std::string> unpriced = cost.unpriced_models();
    return {.context = context,
            .dollars = cost.total.priced_dollars,
            .why_cost_is_partial =
                unpriced.empty()
                    ? ""
                    : fmt::format(R"(there is no price for {}. Add one to "prices" in the config file)",
                                  models_text(unpriced)),
            .timeline = timeline_of(family.session)};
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

CallDecision check_call(Service& service, const PendingCall& call,
                        std::function<SessionFigures()> get_figures,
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
  return evaluate_rules(
      service.state_folder(), settings, call,
      {std::move(get_figures), deadline, report_progress, [&] { return caller.is_gone(); }});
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
  const auto get_figures = [&] {
    return read_figures(service, hook.session_id, hook.log,
                        hook.subagent_id.empty() ? hook.context_window : std::nullopt);
  };
  return check_call(
      service, call, get_figures,
      [&] { return files.user_file.empty() ? HUGE_VAL : seconds_before_timeout(agent, call, our_command); },
      on_progress);
}

}  // namespace wi::breakpoints
