#include <fmt/format.h>

#include <algorithm>

#include "app/formatting.h"
#include "base/text/text.h"
#include "cli/terminal.h"
#include "features/limits/feature.h"
#include "features/limits/report.h"
#include "history/archive/state_database.h"

namespace wi::plan_limits {
namespace {

/// Returns text such as "12 min", "2 h 5 min" or "3 days 4 h".
std::string span_text(Time milliseconds) {
  const std::int64_t minutes = std::max<Time>(0, milliseconds) / 60'000;
  const std::int64_t hours = minutes / 60;
  if (hours >= 24) return fmt::format("{} {} h", counted(hours / 24, "day"), hours % 24);
  return hours > 0 ? fmt::format("{} h {} min", hours, minutes % 60) : fmt::format("{} min", minutes);
}

std::string gauge_line(std::string_view label, double percent, const Terminal& terminal) {
  return fmt::format("  {}  {}\n", percent_bar(percent, tone_of_pressure(percent), terminal),
                     printable(label));
}

std::string moment_text(Time time, Time now) {
  return fmt::format("in {}, at {}", span_text(time - now), local_time(time));
}

std::string window_text(const PlanWindow& window, Time now, const Currency& currency,
                        const Terminal& terminal) {
  const std::string name = window.name.empty() ? "" : ", " + window.name;
  std::string text = gauge_line(fmt::format("{}{}, {}", window.agent, name, window_label(window.minutes)),
                                window.used_percent, terminal);
  text += fmt::format("    Read {} ago.", span_text(now - window.seen_at));
  if (window.resets_at) text += fmt::format(" Resets {}.", moment_text(*window.resets_at, now));
  if (const std::optional<Time> end = window.runs_out_at(now)) {
    text += "\n    " + terminal.paint(Tone::Warning,
                                      fmt::format("At this pace it runs out {}.", moment_text(*end, now)));
  } else if (window.resets_at && window.used_percent < 100) {
    text += "\n    At this pace it lasts until then.";
  }
  for (const PlanWindow::Spender& spender : window.top_sessions) {
    text += fmt::format("\n    {} {:>10}  {}", terminal.paint(Tone::Faint, printable(short_id(spender.id))),
                        bill_text(spender.bill, currency), printable(excerpt(spender.title, 60)));
  }
  return text + '\n';
}

std::string budget_text(const BudgetStatus& status, Time now, const Currency& currency,
                        const Terminal& terminal) {
  const Pace pace = status.pace(now);
  const double budget = status.budget.dollars;
  std::string text = gauge_line(budget_label(status.budget), status.used_percent(), terminal);
  text +=
      fmt::format("    {} of {} spent, heading for ≈{}. Resets {}.\n",
                  amount_text(status.spent.priced_dollars, currency), amount_text(budget, currency),
                  amount_text(pace.percent_at_end() / 100 * budget, currency), moment_text(status.end, now));
  const auto warn = [&](const std::string& sentence) {
    text += "    " + terminal.paint(Tone::Warning, sentence) + '\n';
  };
  if (const std::optional<Time> end = pace.runs_out_at())
    warn(fmt::format("At this pace it runs out {}.", moment_text(*end, now)));
  if (status.spent.unpriced_calls > 0)
    warn(fmt::format("This leaves out {}.", counted(status.spent.unpriced_calls, "unpriced call")));
  return text;
}

std::string run_limits(Invocation& invocation) {
  const LimitsReport report = report_limits(invocation.service, invocation.parameters);
  if (invocation.wants_json()) return limits_report_json(report).text() + '\n';
  log_warnings(report.warnings);
  const Terminal terminal = Terminal::of_stdout();
  const Currency currency = invocation.service.config()->settings.currency;

  std::string text = terminal.paint(Tone::Strong, "Plan limits") + '\n';
  for (const PlanWindow& window : report.windows) text += window_text(window, report.now, currency, terminal);
  if (report.windows.empty()) {
    text +=
        "  No current reading. Codex logs one with each reply on a ChatGPT plan. Claude Code gives its own\n"
        "  only to its status line, so set that to `workspace-inspector statusline`.\n";
  }
  text += '\n' + terminal.paint(Tone::Strong, "Budgets") + '\n';
  for (const BudgetStatus& status : report.budgets)
    text += budget_text(status, report.now, currency, terminal);
  if (report.budgets.empty())
    text += R"(  None. Add one to the config file, such as "budgets": [{"usd": 20, "per": "day"}].)"
            "\n";
  return text + exchange_rate_line(currency);
}

std::string run_renew_budgets(Invocation& invocation) {
  const LimitsReport report = report_limits(invocation.service, {});
  StateDatabase database(invocation.service.state_folder());
  SpendingCache(database).store(report.budgets, milliseconds_now());
  return "";
}

}  // namespace

std::vector<Command> commands() {
  return {
      {HelpSection::Everyday,
       "limits",
       "Say how near you are to your plans' limits and your budgets",
       "--json",
       {kTimezoneOption},
       run_limits},
      {HelpSection::Hidden,
       "renew-budgets",
       "Work out what the budgets have spent, for the status line",
       "",
       {},
       run_renew_budgets},
  };
}

}  // namespace wi::plan_limits
