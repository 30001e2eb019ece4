#include "features/limits/plan_windows.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "features/limits/pace.h"
#include "history/archive/state_database.h"

namespace wi::plan_limits {
namespace {

constexpr Time kMinute = 60'000;

void add_live_windows(std::string_view agent, const LimitReading& reading, Time now,
                      std::vector<PlanWindow>& windows) {
  for (const LimitWindow& window : reading.windows) {
    if (reading.end_of(window) > now)
      windows.push_back({window, std::string(agent), reading.name, reading.seen_at});
  }
}

/// A limit is the account's, so only its newest reading in any log counts.
void add_logged_windows(Service& service, Time now, std::vector<PlanWindow>& windows) {
  const std::shared_ptr<History> history = service.history();
  SummaryIndexer& indexer = history->all_sessions().summary_indexer();
  std::map<std::pair<std::string_view, std::string>, LimitReading> newest;
  for (const IndexedLog& log : indexer.logs(IndexWait::WaitForAll)) {
    if (log.limits_reset_at <= now) continue;
    SessionSummary summary = indexer.summary(log);
    for (LimitReading& reading : summary.about.limit_readings) {
      reading.seen_at = plausible_time(reading.seen_at, log.status);
      LimitReading& known = newest[{log.agent, reading.id}];
      if (reading.seen_at >= known.seen_at) known = std::move(reading);
    }
  }
  for (const auto& [limit, reading] : newest) add_live_windows(limit.first, reading, now, windows);
}

void add_kept_windows(const Path& state_folder, Time now, std::vector<PlanWindow>& windows) {
  StateDatabase database(state_folder);
  auto rows =
      database.query("SELECT agent, window_minutes, used_percent, resets_at, seen_at FROM limit_readings");
  while (rows.next_row()) {
    const LimitWindow window{rows.integer(1), rows.number(2),
                             rows.is_null(3) ? std::nullopt : std::optional(rows.integer(3))};
    add_live_windows(rows.view(0), {.seen_at = rows.integer(4), .windows = {window}}, now, windows);
  }
}

/// An idle session goes on showing the figures of its last reply, which must not replace another's later
/// ones. `written_at` is when the session's log last changed, if that is known.
bool is_outdated(Database& database, const StatusLine& status, const LimitWindow& window,
                 std::optional<Time> written_at) {
  constexpr Time kResetJitter = 5 * kMinute;
  auto kept = database.query(
      "SELECT used_percent, resets_at, seen_at, session_id FROM limit_readings WHERE agent = ? AND "
      "window_minutes = ?",
      status.agent, window.minutes);
  if (!kept.next_row()) return false;
  const Time later_reset = window.resets_at && !kept.is_null(1) ? *window.resets_at - kept.integer(1) : 0;
  if (later_reset > kResetJitter) return false;
  const bool is_same = later_reset >= -kResetJitter && window.used_percent == kept.number(0);
  if (kept.view(3) == status.session_id && !is_same) return false;
  if (written_at) return *written_at <= kept.integer(2);
  return later_reset < -kResetJitter || window.used_percent < kept.number(0);
}

}  // namespace

std::optional<Time> PlanWindow::runs_out_at(Time now) const {
  return resets_at ? Pace{*resets_at - (minutes * kMinute), *resets_at, now, used_percent}.runs_out_at()
                   : std::nullopt;
}

std::vector<PlanWindow> find_plan_windows(Service& service, Time now, std::vector<Warning>& warnings) {
  std::vector<PlanWindow> windows;
  add_logged_windows(service, now, windows);
  try {
    const Path folder = service.state_folder();
    if (status_of(StateDatabase::file_in(folder))) add_kept_windows(folder, now, windows);
  } catch (const std::runtime_error& error) {
    warnings.push_back(
        {"state-unavailable", fmt::format("The status line's readings cannot be read: {}.", error.what())});
  }
  std::ranges::sort(windows, {}, [](const PlanWindow& window) {
    return std::tie(window.agent, window.name, window.minutes);
  });
  return windows;
}

void find_top_sessions(PlanWindow& window, usage::AllCalls& all_calls) {
  constexpr std::size_t kTopSessions = 5;
  const Time start = window.resets_at.value_or(window.seen_at) - (window.minutes * kMinute);
  std::map<std::string_view, PlanWindow::Spender> by_id;
  for (const AttributedCall& call : all_calls.calls()) {
    const SessionMetadata& session = call.root->metadata;
    if (call.line->time < start || session.agent != window.agent) continue;
    const auto [spender, is_new] = by_id.try_emplace(session.id);
    if (is_new) spender->second = {session.id, session.title, call.root->is_log_gone};
    spender->second.bill.add(call.line->tokens, all_calls.dollars_for(call));
  }
  for (auto& [id, spender] : by_id) window.top_sessions.push_back(std::move(spender));
  std::ranges::stable_sort(window.top_sessions, std::greater(), [](const PlanWindow::Spender& spender) {
    return std::pair(spender.bill.priced_dollars, spender.bill.tokens.total());
  });
  window.top_sessions.resize(std::min(window.top_sessions.size(), kTopSessions));
}

void keep_plan_windows(Database& database, const StatusLine& status, Time now) {
  const std::optional<FileStatus> log = status_of(status.log);
  const std::optional<Time> written_at =
      log ? std::optional(std::min(now, log->modified_ms())) : std::nullopt;
  for (const LimitWindow& window : status.limit_windows) {
    if (is_outdated(database, status, window, written_at)) continue;
    database.run("INSERT OR REPLACE INTO limit_readings VALUES (?, ?, ?, ?, ?, ?)", status.agent,
                 window.minutes, window.used_percent, window.resets_at, written_at.value_or(now),
                 status.session_id);
  }
}

std::string window_label(std::int64_t minutes) {
  // Early Codex builds give a window one minute less than its length.
  const std::int64_t hours = (minutes + 1) / 60;
  if (hours == 0 || (minutes + 1) % 60 > 1) return fmt::format("{}min", minutes);
  return hours % 24 == 0 ? fmt::format("{}d", hours / 24) : fmt::format("{}h", hours);
}

}  // namespace wi::plan_limits
