#include <fmt/format.h>

#include <algorithm>

#include "agents/registry.h"
#include "app/common_json.h"
#include "app/formatting.h"
#include "base/limits.h"
#include "base/log.h"
#include "base/process/platform.h"
#include "base/process/subprocess.h"
#include "base/text/text.h"
#include "cli/terminal.h"
#include "features/limits/budgets.h"
#include "features/limits/plan_windows.h"
#include "features/statusline/feature.h"
#include "history/archive/state_database.h"
#include "history/discovery/projects.h"

namespace wi::statusline {
namespace {

using plan_limits::BudgetStatus;

/// Runs `renew-budgets` with the same settings, and leaves it to finish alone if it is slow.
void renew_budgets(const CommandLine& line, const Config& config, std::chrono::milliseconds patience) {
  Subprocess renewal{{platform::executable_path(), "renew-budgets", "--config", config.file, "--state-dir",
                      config.settings.state_dir}};
  for (const auto& [agent, folder] : line.settings.session_dirs)
    renewal.words.push_back(fmt::format("--session-dir={}={}", agent, folder.string()));
  renewal.run(patience, Subprocess::IfSlow::LeaveRunning);
}

std::vector<BudgetStatus> budgets_covering(const StatusLine& status, const Settings& settings, Time now) {
  std::vector<BudgetStatus> budgets;
  if (settings.budgets.empty()) return budgets;
  SessionMetadata session{.agent = status.agent, .cwd = status.cwd};
  assign_projects(std::array{&session});
  TimeZone zone(std::nullopt);
  for (const Budget& budget : settings.budgets) {
    if (plan_limits::is_covered(session, budget)) budgets.emplace_back(budget, zone, now);
  }
  return budgets;
}

/// Keeps the plan's windows, and returns those of the session's budgets whose spending is known.
std::vector<BudgetStatus> exchange_with_state(const CommandLine& line, const Config& config,
                                              const StatusLine& status, Time now) {
  using std::chrono::milliseconds;
  std::vector<BudgetStatus> budgets = budgets_covering(status, config.settings, now);
  if (budgets.empty() && status.limit_windows.empty()) return {};
  try {
    StateDatabase database(config.settings.state_dir, milliseconds(200));
    plan_limits::keep_plan_windows(database, status, now);
    plan_limits::SpendingCache cache(database);
    const auto claim = [&](const BudgetStatus& budget) { return cache.claim_renewal(budget, now); };
    const auto load = [&](BudgetStatus& budget) { return cache.load(budget); };
    if (std::ranges::count_if(budgets, claim) > 0)
      renew_budgets(line, config, milliseconds(std::ranges::all_of(budgets, load) ? 200 : 2000));
    std::vector<BudgetStatus> known;
    std::ranges::copy_if(budgets, std::back_inserter(known), load);
    return known;
  } catch (const std::runtime_error& error) {
    log::warning(fmt::format("The limits and budgets cannot be kept: {}", error.what()));
    return {};
  }
}

Json status_json(const StatusLine& status, const std::vector<BudgetStatus>& budgets) {
  const auto window_json = [](const LimitWindow& window) {
    return Json::object({{"windowMinutes", window.minutes},
                         {"usedPercent", window.used_percent},
                         {"resetsAt", window.resets_at}});
  };
  const auto spending_json = [](const BudgetStatus& each) {
    return budget_json(each.budget).with({{"spentUsd", dollars_json(each.spent.priced_dollars)}});
  };
  return Json::object({{"model", status.model},
                       {"contextTokens", status.context_tokens},
                       {"contextPercent", status.context_percent},
                       {"usd", dollars_json(status.dollars)},
                       {"limits", Json::array(status.limit_windows, window_json)},
                       {"budgets", Json::array(budgets, spending_json)}});
}

std::string status_text(const StatusLine& status, const std::vector<BudgetStatus>& budgets,
                        const Currency& currency) {
  // The agent shows colours, although it reads from a pipe.
  const Terminal terminal{.has_colour = Terminal::is_colour_allowed()};
  std::string gauge = fmt::format("{} {}", bar_cells(0, 10), kUnknown);
  if (status.context_percent) {
    const double percent = std::max(0.0, *status.context_percent);
    gauge =
        terminal.paint(tone_of_pressure(percent), fmt::format("{} {:.0f}%", bar_cells(percent, 10), percent));
  }
  if (status.context_tokens) gauge += fmt::format(" ({})", compact_count(*status.context_tokens));
  std::string text =
      fmt::format("{} · {} · {}", printable(excerpt(status.model.value_or(std::string(kUnknown)), 60)), gauge,
                  status.dollars ? amount_text(*status.dollars, currency) : std::string(kUnknown));

  const auto add = [&](double percent, const std::string& part) {
    text += " · " + (percent >= plan_limits::kNearPercent
                         ? terminal.paint(percent >= 100 ? Tone::Error : Tone::Warning, part)
                         : part);
  };
  for (const LimitWindow& window : status.limit_windows)
    add(window.used_percent,
        fmt::format("{} {:.0f}%", plan_limits::window_label(window.minutes), window.used_percent));
  for (const BudgetStatus& each : budgets) {
    const std::string project = printable(project_name(each.budget.project));
    add(each.used_percent(),
        fmt::format("{}{}{} {}/{}", project, project.empty() ? "" : " ", each.budget.period_name(),
                    amount_text(each.spent.priced_dollars, currency),
                    amount_text(each.budget.dollars, currency)));
  }
  return text;
}

// The agent runs this several times a second, so it reads no log. A broken config file must not blank the
// line.
void run_status_line(const CommandLine& line) {
  StatusLine status = read_status_line(platform::read_standard_input(limits::kConfigBytes));
  const std::shared_ptr<const Config> config = line.load_config(IfBroken::ReadPartially).current();
  const Time now = milliseconds_now();
  std::erase_if(status.limit_windows,
                [&](const LimitWindow& window) { return window.resets_at.value_or(now) < now; });
  const std::vector<BudgetStatus> budgets = exchange_with_state(line, *config, status, now);
  fmt::print("{}\n", line.format == OutputFormat::Json
                         ? status_json(status, budgets).text()
                         : status_text(status, budgets, config->settings.currency));
}

}  // namespace

std::vector<Command> commands() {
  return {{HelpSection::Setup,
           "statusline",
           "Print Claude Code's status line: model, context, cost, limits and budgets",
           "< status.json",
           {},
           CustomAction(run_status_line)}};
}

}  // namespace wi::statusline
