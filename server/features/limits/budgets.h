#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/calendar.h"
#include "base/sqlite.h"
#include "config/settings.h"
#include "features/limits/pace.h"
#include "features/usage/all_calls.h"

namespace wi::plan_limits {

/// A budget in the day, week or month that is under way. A week begins on Monday.
struct BudgetStatus {
  Budget budget;
  Time start = 0;
  Time end = 0;
  Bill spent;

  /// Nothing is spent yet.
  BudgetStatus(Budget of, TimeZone& zone, Time now);

  double used_percent() const { return 100 * spent.priced_dollars / budget.dollars; }
  Pace pace(Time now) const { return {start, end, now, used_percent()}; }
  void add_spending(usage::AllCalls& all_calls);
};

/// True if the session's calls count against the budget. A budget for a folder covers the folders beneath it
/// too.
bool is_covered(const SessionMetadata& session, const Budget& budget);

/// Returns text such as "day" or "month, codex, /home/u/api".
std::string budget_label(const Budget& budget);

/// Keeps what each budget has spent in state.db, for the status line, which has no time to read the logs. The
/// methods throw std::runtime_error.
class SpendingCache {
 public:
  explicit SpendingCache(Database& database) : database_(database) {}

  /// Returns false, and changes nothing, if no figure has been stored for this period.
  bool load(BudgetStatus& status);
  void store(std::span<const BudgetStatus> statuses, Time now);
  /// True if the figure is out of date and no other process has just begun to renew it.
  bool claim_renewal(const BudgetStatus& status, Time now);

 private:
  Database& database_;
};

}  // namespace wi::plan_limits
