#include "features/limits/budgets.h"

#include <utility>

#include "app/parameters.h"

namespace wi::plan_limits {
namespace {

std::pair<Day, Day> period_around(Day today, BudgetPeriod period) {
  using namespace std::chrono;
  if (period == BudgetPeriod::Daily) return {today, today + days(1)};
  const Day monday = today - (weekday(today) - Monday);
  if (period == BudgetPeriod::Weekly) return {monday, monday + weeks(1)};
  const year_month_day date(today);
  const year_month month = date.year() / date.month();
  return {month / 1, (month + months(1)) / 1};
}

/// The amount is left out, since what was spent does not depend on it.
std::string cache_key(const Budget& budget) {
  return budget_json({0, budget.period, budget.agent, budget.project}).text();
}

}  // namespace

BudgetStatus::BudgetStatus(Budget of, TimeZone& zone, Time now) : budget(std::move(of)) {
  const auto [first, next] = period_around(zone.day_of(now), budget.period);
  start = zone.start_of(first);
  end = zone.start_of(next);
}

void BudgetStatus::add_spending(usage::AllCalls& all_calls) {
  const LoggedCalls* root = nullptr;
  bool is_root_covered = false;
  for (const AttributedCall& call : all_calls.calls()) {
    if (call.line->time < start || call.line->time >= end) continue;
    if (std::exchange(root, call.root) != call.root) is_root_covered = is_covered(root->metadata, budget);
    if (is_root_covered) spent.add(call.line->tokens, all_calls.dollars_for(call));
  }
}

bool is_covered(const SessionMetadata& session, const Budget& budget) {
  if (!budget.agent.empty() && budget.agent != session.agent) return false;
  const auto is_within = [&](std::string_view folder) {
    while (!folder.empty() && !names_folder(budget.project, folder)) {
      const std::size_t slash = folder.find_last_of("/\\");
      folder = folder.substr(0, slash == std::string_view::npos ? 0 : slash);
    }
    return !folder.empty();
  };
  return budget.project.empty() || is_within(session.project_folder) || is_within(session.cwd);
}

std::string budget_label(const Budget& budget) {
  std::string label(budget.period_name());
  for (const std::string& part : {budget.agent, budget.project}) {
    if (!part.empty()) label.append(", ").append(part);
  }
  return label;
}

bool SpendingCache::load(BudgetStatus& status) {
  auto row = database_.query(
      "SELECT dollars FROM budget_spending WHERE budget = ? AND period_start = ? AND dollars NOT NULL",
      cache_key(status.budget), status.start);
  if (!row.next_row()) return false;
  status.spent.priced_dollars = row.number(0);
  return true;
}

void SpendingCache::store(std::span<const BudgetStatus> statuses, Time now) {
  auto transaction = database_.begin_writing();
  database_.run("DELETE FROM budget_spending");
  for (const BudgetStatus& status : statuses) {
    database_.run("INSERT OR REPLACE INTO budget_spending VALUES (?, ?, ?, ?)", cache_key(status.budget),
                  status.start, status.spent.priced_dollars, now);
  }
  transaction.commit();
}

bool SpendingCache::claim_renewal(const BudgetStatus& status, Time now) {
  constexpr Time kFreshFor = 15'000;
  database_.run(R"(
    INSERT INTO budget_spending VALUES (?1, ?2, NULL, ?3)
    ON CONFLICT DO UPDATE SET checked_at = ?3, period_start = ?2, dollars = iif(period_start = ?2, dollars, NULL)
    WHERE abs(?3 - checked_at) > ?4 OR period_start <> ?2)",
                cache_key(status.budget), status.start, now, kFreshFor);
  return database_.has_changed_rows();
}

}  // namespace wi::plan_limits
