#include "features/limits/report.h"

#include <array>

#include "app/common_json.h"
#include "history/discovery/projects.h"

namespace wi::plan_limits {
namespace {

Json spender_json(const PlanWindow::Spender& spender) {
  return Json::object({{"id", spender.id},
                       {"title", text_or_null(spender.title)},
                       {"deleted", spender.is_log_gone},
                       {"cost", bill_json(spender.bill)}});
}

Json window_json(const PlanWindow& window, Time now) {
  return Json::object({
      {"agent", window.agent},
      {"name", text_or_null(window.name)},
      {"windowMinutes", window.minutes},
      {"usedPercent", window.used_percent},
      {"resetsAt", window.resets_at},
      {"seenAt", window.seen_at},
      {"runsOutAt", window.runs_out_at(now)},
      {"near", window.used_percent >= kNearPercent},
      {"sessions", Json::array(window.top_sessions, spender_json)},
  });
}

Json budget_status_json(const BudgetStatus& status, Time now) {
  const Pace pace = status.pace(now);
  return budget_json(status.budget)
      .with({
          {"spentUsd", dollars_json(status.spent.priced_dollars)},
          {"usedPercent", dollars_json(status.used_percent())},
          {"unpricedCalls", status.spent.unpriced_calls},
          {"startsAt", status.start},
          {"resetsAt", status.end},
          {"projectedUsd", dollars_json(pace.percent_at_end() / 100 * status.budget.dollars)},
          {"runsOutAt", pace.runs_out_at()},
          {"near", status.used_percent() >= kNearPercent},
      });
}

SessionMetadata origin_of(const Session& session) {
  SessionMetadata origin{.agent = session.agent->name(), .cwd = session.summary.about.cwd.value_or("")};
  assign_projects(std::array{&origin});
  return origin;
}

}  // namespace

LimitsReport report_limits(Service& service, const Parameters& parameters) {
  TimeZone zone(parameters.text("timezone"));
  std::vector<Budget> budgets = service.config()->settings.budgets;
  if (const std::optional<std::string> id = parameters.text("session")) {
    const SessionMetadata origin = origin_of(service.history()->session(*id));
    std::erase_if(budgets, [&](const Budget& budget) { return !is_covered(origin, budget); });
  }
  LimitsReport report{.now = milliseconds_now()};
  if (parameters.flag("plans", true))
    report.windows = find_plan_windows(service, report.now, report.warnings);
  if (report.windows.empty() && budgets.empty()) return report;

  usage::AllCalls all_calls(service);
  for (PlanWindow& window : report.windows) find_top_sessions(window, all_calls);
  for (const Budget& budget : budgets)
    report.budgets.emplace_back(budget, zone, report.now).add_spending(all_calls);
  return report;
}

Json limits_report_json(const LimitsReport& report) {
  return Json::object({
      {"limits",
       Json::array(report.windows, [&](const PlanWindow& each) { return window_json(each, report.now); })},
      {"budgets",
       Json::array(report.budgets,
                   [&](const BudgetStatus& each) { return budget_status_json(each, report.now); })},
      {"now", report.now},
      {"warnings", Json::array(report.warnings, warning_json)},
  });
}

}  // namespace wi::plan_limits
