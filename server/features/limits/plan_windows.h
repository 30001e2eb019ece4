#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/service.h"
#include "base/sqlite.h"
#include "features/usage/all_calls.h"

namespace wi::plan_limits {

/// One window of a plan's limit that has not reset since it was read.
struct PlanWindow : LimitWindow {
  struct Spender {
    std::string id;
    std::string title;
    bool is_log_gone = false;
    Bill bill;
  };

  std::string agent;
  std::string name;  ///< It is empty for the plan's general limit.
  Time seen_at = 0;
  /// These are the agent's costliest sessions since the window began, with their subagents.
  std::vector<Spender> top_sessions;

  std::optional<Time> runs_out_at(Time now) const;
};

/// Returns the newest reading of each window, by agent and then by length, without `top_sessions`.
std::vector<PlanWindow> find_plan_windows(Service& service, Time now, std::vector<Warning>& warnings);

void find_top_sessions(PlanWindow& window, usage::AllCalls& all_calls);

/// Keeps the windows that an agent passed to its status line, since it logs them nowhere. Throws
/// std::runtime_error.
void keep_plan_windows(Database& database, const StatusLine& status, Time now);

/// Returns text such as "5h" or "7d".
std::string window_label(std::int64_t minutes);

}  // namespace wi::plan_limits
