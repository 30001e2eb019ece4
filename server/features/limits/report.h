#pragma once

#include <vector>

#include "app/parameters.h"
#include "app/service.h"
#include "base/json.h"
#include "features/limits/budgets.h"
#include "features/limits/plan_windows.h"

namespace wi::plan_limits {

struct LimitsReport {
  Time now = 0;
  std::vector<PlanWindow> windows;
  std::vector<BudgetStatus> budgets;
  std::vector<Warning> warnings;
};

/// Reads the parameters `session`, `plans` and `timezone`, which says when the budgets' periods begin.
LimitsReport report_limits(Service& service, const Parameters& parameters);

Json limits_report_json(const LimitsReport& report);

}  // namespace wi::plan_limits
