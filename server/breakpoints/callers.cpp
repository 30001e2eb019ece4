#include "breakpoints/callers.h"

#include "base/calendar.h"
#include "base/stable_hash.h"

namespace wi::breakpoints {
namespace {

/// So that a step which was never taken does not hold a call the next morning.
constexpr Time kStepLastsMs = 3'600'000;
constexpr Time kStreakLastsMs = 86'400'000;

}  // namespace

void arm_step(Store& store, const Call& call) {
  store.database.run("INSERT OR REPLACE INTO steps VALUES (?, ?)", call.caller(),
                     milliseconds_now() + kStepLastsMs);
  mark_armed(store);
}

bool is_stepping(Store& store, const Call& call) {
  return store.database
      .query("SELECT 1 FROM steps WHERE caller = ? AND until > ?", call.caller(), milliseconds_now())
      .next_row();
}

bool take_step(Store& store, const Call& call) {
  store.database.run("DELETE FROM steps WHERE caller = ?", call.caller());
  return store.database.has_changed_rows();
}

std::int64_t count_streak(Store& store, const Call& call) {
  const std::string caller = call.caller() + ' ' + call.subagent_id;
  const Time now = milliseconds_now();
  auto transaction = store.database.begin_writing();
  store.database.run("DELETE FROM streaks WHERE time < ?", now - kStreakLastsMs);
  std::int64_t count = 0;
  {
    auto row = store.database.query(
        "INSERT INTO streaks VALUES (?1, ?2, 1, ?3) ON CONFLICT DO UPDATE SET count = iif(digest = ?2, "
        "count + 1, 1), digest = ?2, time = ?3 RETURNING count",
        caller, static_cast<std::int64_t>(stable_hash(call.tool + ' ' + call.arguments)), now);
    row.next_row();
    count = row.integer(0);
  }
  transaction.commit();
  return count;
}

}  // namespace wi::breakpoints
