#include "features/breakpoints/hits.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "agents/common/tool_arguments.h"
#include "base/calendar.h"
#include "base/fs/dir_entry_handle.h"
#include "base/hash.h"
#include "base/json.h"
#include "base/limits.h"
#include "base/text/redaction.h"
#include "base/text/text.h"

namespace wi::breakpoints {
namespace {

/// A step expires, so that one which was never used does not pause a call the next morning.
constexpr Time kStepLifetimeMs = 3'600'000;
constexpr Time kRepeatCountLifetimeMs = 86'400'000;

/// The names follow the order of `HitState`. They are stored in state.db, so they must not change.
constexpr auto kStateNames = std::to_array<std::string_view>(
    {"logged", "held", "continued", "stepped", "denied", "stopped", "expired", "cancelled"});

std::vector<BreakpointHit> read_hits(Database::Query rows) {
  std::vector<BreakpointHit> hits;
  while (rows.next_row()) {
    const auto* const state = std::ranges::find(kStateNames.begin(), kStateNames.end() - 1, rows.view(4));
    PendingCall call{rows.bytes(9),  rows.bytes(10), rows.bytes(11), rows.bytes(12), rows.bytes(13),
                     rows.bytes(14), rows.bytes(15), rows.bytes(16), rows.bytes(17), rows.bytes(18)};
    hits.push_back({rows.integer(0), rows.integer(1), rows.bytes(2), rows.bytes(3),
                    static_cast<HitState>(state - kStateNames.begin()), rows.bytes(5), rows.integer(6),
                    rows.integer(7), rows.bytes(8), std::move(call), rows.bytes(19)});
  }
  return hits;
}

std::int64_t as_count(std::size_t count) {
  return static_cast<std::int64_t>(std::min<std::size_t>(count, INT64_MAX));
}

void erase_hits(Store& store, const std::vector<BreakpointHit>& hits) {
  for (const BreakpointHit& hit : hits) {
    if (hit.state == HitState::Paused && store.is_locked(hit.lock_name())) continue;
    if (is_plain_name(hit.report)) DirEntryHandle::make(store.folder, hit.report).remove();
    store.database.run("DELETE FROM notices WHERE hit = ?", hit.id);
    store.database.run("DELETE FROM hits WHERE id = ?", hit.id);
  }
}

}  // namespace

std::string_view state_name(HitState state) {
  return kStateNames[static_cast<std::size_t>(state)];
}

std::string call_summary(const PendingCall& call, const Redactor& redactor) {
  if (!call.gate.empty())
    return "the gate " + call.gate + (call.task_id.empty() ? "" : " of " + call.task_id);
  const std::string subject = read_tool_arguments(call.arguments).subject;
  return excerpt(
      call.tool + ": " +
          redactor.redacted(first_bytes(subject.empty() ? call.arguments : subject, limits::kNoteBytes)),
      200);
}

void record_hit(Store& store, BreakpointHit& hit) {
  const PendingCall& call = hit.call;
  store.database.run(
      "INSERT INTO hits VALUES (NULL, ?, ?, ?, ?, ?, ?, 0, '', ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", hit.time,
      hit.rule_id, hit.rule, state_name(hit.state), hit.message, hit.paused_until, call.gate, call.task_id,
      call.agent, call.session_id, call.subagent_id, call.turn_id, call.cwd, call.tool,
      first_bytes(call.arguments, limits::kHitArgumentBytes), call.call_id, hit.cause);
  hit.id = store.database.last_key();
}

void record_report_name(Store& store, const BreakpointHit& hit) {
  store.database.run("UPDATE hits SET report = ? WHERE id = ?", hit.report, hit.id);
}

std::optional<std::int64_t> hit_that_stopped_turn(Store& store, const PendingCall& call) {
  if (call.turn_id.empty()) return std::nullopt;
  auto row =
      store.database.query("SELECT id FROM hits WHERE state = 'stopped' AND session_id = ? AND turn_id = ?",
                           call.session_id, call.turn_id);
  return row.next_row() ? std::optional(row.integer(0)) : std::nullopt;
}

BreakpointHit find_hit(Store& store, std::int64_t id) {
  std::vector<BreakpointHit> found = read_hits(store.database.query("SELECT * FROM hits WHERE id = ?", id));
  if (found.empty())
    throw Error(ErrorKind::NotFound, "hit-not-found",
                fmt::format("No hit has the id {}. `break hits` gives them.", id));
  return std::move(found.front());
}

std::vector<BreakpointHit> paused_hits(Store& store) {
  std::vector<BreakpointHit> paused =
      read_hits(store.database.query("SELECT * FROM hits WHERE state = 'held' ORDER BY id"));
  std::erase_if(paused, [&](const BreakpointHit& hit) {
    if (store.is_locked(hit.lock_name())) return false;
    end_pause(store, hit, HitState::Cancelled, "");
    store.remove_lock(hit.lock_name());
    return true;
  });
  return paused;
}

std::vector<BreakpointHit> past_hits(Store& store, const std::string& session_id, Page page) {
  return read_hits(
      store.database.query("SELECT * FROM hits WHERE state <> 'held' AND ?1 IN ('', session_id, subagent_id) "
                           "ORDER BY id DESC LIMIT ?2 OFFSET ?3",
                           session_id, as_count(page.limit), as_count(page.offset)));
}

std::int64_t count_past_hits(Store& store, const std::string& session_id) {
  auto row = store.database.query(
      "SELECT count(*) FROM hits WHERE state <> 'held' AND ?1 IN ('', session_id, subagent_id)", session_id);
  row.next_row();
  return row.integer(0);
}

void erase_hits_of_sessions(Store& store, const std::set<std::string>& ids) {
  const std::vector<BreakpointHit> hits =
      read_hits(store.database.query("WITH ids AS (SELECT value FROM json_each(?) WHERE value <> '')"
                                     " SELECT * FROM hits WHERE session_id IN ids OR subagent_id IN ids",
                                     Json::array(ids).text()));
  erase_hits(store, hits);
}

void erase_hits_of_task(Store& store, const std::string& task_id) {
  const std::vector<BreakpointHit> hits =
      read_hits(store.database.query("SELECT * FROM hits WHERE task_id = ?", task_id));
  erase_hits(store, hits);
}

bool end_pause(Store& store, const BreakpointHit& hit, HitState state, const std::string& message) {
  const Time now = milliseconds_now();
  auto transaction = store.database.begin_writing();
  store.database.run(
      "UPDATE hits SET state = ?, message = ?, answered_at = ? WHERE id = ? AND state = 'held'",
      state_name(state), message, now, hit.id);
  if (!store.database.has_changed_rows()) return false;

  if (state == HitState::Stepped) {
    store.database.run("INSERT OR REPLACE INTO steps VALUES (?, ?)", hit.call.caller(),
                       now + kStepLifetimeMs);
    mark_armed(store);
  } else if (state != HitState::Denied && state != HitState::Expired) {
    end_stepping(store, hit.call);
  }
  if (state == HitState::Stopped && !hit.call.session_id.empty()) {
    store.database.run(
        "UPDATE hits SET state = 'stopped', message = ?, answered_at = ? WHERE state = 'held' AND session_id "
        "= ?",
        message, now, hit.call.session_id);
  }
  transaction.commit();
  return true;
}

void stop_paused_gates(Store& store, const std::string& task_id, const std::string& message) {
  store.database.run(
      "UPDATE hits SET state = 'stopped', message = ?, answered_at = ? WHERE state = 'held' AND task_id = ?",
      message, milliseconds_now(), task_id);
}

void prune_hits(Store& store) {
  constexpr std::int64_t kKeptHits = 1000;
  constexpr std::chrono::milliseconds kKeptFor = std::chrono::days(90);
  erase_hits(store, read_hits(store.database.query(
                        "SELECT * FROM (SELECT * FROM hits WHERE state <> 'held' ORDER BY id LIMIT 20) WHERE "
                        "time < ? OR id <= (SELECT max(id) FROM hits) - ?",
                        milliseconds_now() - kKeptFor.count(), kKeptHits)));
}

bool was_hit_with_message(Store& store, const std::string& rule_id, const PendingCall& call,
                          const std::string& message) {
  return store.database
      .query("SELECT 1 FROM hits WHERE state = 'logged' AND session_id = ? AND rule_id = ? AND message = ?",
             call.session_id, rule_id, message)
      .next_row();
}

std::vector<Stepping> steppings_in(Store& store) {
  std::vector<Stepping> all;
  for (auto rows = store.database.query("SELECT caller, until FROM steps WHERE until > ? ORDER BY until",
                                        milliseconds_now());
       rows.next_row();) {
    const std::string caller = rows.bytes(0);
    Stepping& each =
        all.emplace_back(Stepping{.since = rows.integer(1) - kStepLifetimeMs, .until = rows.integer(1)});
    (caller.starts_with("task ") ? each.task_id : each.session_id) = caller.substr(caller.find(' ') + 1);
  }
  return all;
}

std::optional<Stepping> stepping_of(Store& store, const PendingCall& call) {
  auto row = store.database.query("SELECT until FROM steps WHERE caller = ? AND until > ?", call.caller(),
                                  milliseconds_now());
  if (!row.next_row()) return std::nullopt;
  return Stepping{call.session_id, call.task_id, row.integer(0) - kStepLifetimeMs, row.integer(0)};
}

bool end_stepping(Store& store, const PendingCall& call) {
  store.database.run("DELETE FROM steps WHERE caller = ?", call.caller());
  return store.database.has_changed_rows();
}

RecentCalls::Repeats count_repeats(Store& store, const PendingCall& call) {
  const std::string caller = call.caller() + ' ' + call.subagent_id;
  const Time now = milliseconds_now();
  auto transaction = store.database.begin_writing();
  store.database.run("DELETE FROM streaks WHERE time < ?", now - kRepeatCountLifetimeMs);
  RecentCalls recent;
  std::int64_t count = 0;
  {
    auto row = store.database.query(
        "INSERT INTO streaks VALUES (?1, ?2, 1, ?3, '') ON CONFLICT DO UPDATE SET count = iif(digest = ?2, "
        "count + 1, 1), digest = ?2, time = ?3 RETURNING count, recent",
        caller, static_cast<std::int64_t>(stable_hash(call.tool + ' ' + call.arguments)), now);
    row.next_row();
    count = row.integer(0);
    recent = RecentCalls(row.view(1));
  }
  RecentCalls::Repeats repeats = recent.add(as_tool_use(call));
  // A row from an earlier format has only the count.
  repeats.in_a_row = std::max(repeats.in_a_row, count);
  store.database.run("UPDATE streaks SET recent = ? WHERE caller = ?", recent.text(), caller);
  transaction.commit();
  return repeats;
}

}  // namespace wi::breakpoints
