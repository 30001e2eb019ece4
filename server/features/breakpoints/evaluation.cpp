#include "features/breakpoints/evaluation.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <thread>

#include "base/calendar.h"
#include "base/log.h"
#include "features/breakpoints/hits.h"
#include "features/breakpoints/matching.h"
#include "features/breakpoints/report.h"
#include "features/breakpoints/rules.h"
#include "features/breakpoints/webhook.h"

namespace wi::breakpoints {
namespace {

constexpr std::chrono::milliseconds kPatienceUnarmed(20);
constexpr std::chrono::milliseconds kHoldPoll(40);

bool is_known_armed(const Path& state_folder, const BreakpointSettings& settings) {
  return !settings.rules.empty() || !settings.why_rules_are_unread.empty() || is_marked_armed(state_folder);
}

Decision decision_for(const BreakpointHit& hit) {
  using enum Decision::Kind;
  const std::string place = fmt::format("a breakpoint ({})", hit.rule);
  const std::string message = hit.message.empty() ? "" : ' ' + hit.message;
  const char* const plea =
      hit.call.turn_id.empty() ? "" : " Every further call of this turn is denied. End the turn now.";
  switch (hit.state) {
    case HitState::Stopped: return {Stop, fmt::format("Stopped at {}.{}{}", place, message, plea), hit.id};
    case HitState::Denied: return {Deny, fmt::format("Denied at {}.{}", place, message), hit.id};
    case HitState::Expired:
      return {Deny, fmt::format("Denied at {}: it was paused, and nobody answered in time.", place), hit.id};
    case HitState::Held:
    case HitState::Cancelled: return {Deny, fmt::format("Cancelled while paused at {}.", place), hit.id};
    default: return {.hit = hit.id};
  }
}

class RuleEvaluation {
 public:
  RuleEvaluation(Store& store, const PendingCall& call, const CallerCallbacks& callbacks)
      : store_(store), call_(call), callbacks_(callbacks), matcher_(call, callbacks.measure) {}

  bool is_armed() const { return is_armed_; }

  Decision decide() {
    if (std::optional<Decision> stopped = stop_of_this_turn()) return *stopped;
    std::vector<SavedRule> rules = rules_in(store_);
    std::erase_if(rules, [](const SavedRule& rule) { return !rule.is_enabled; });
    const bool has_step = is_stepping(store_, call_);
    is_armed_ = !rules.empty() || has_step;
    if (!is_armed_) {
      drop_stale_mark();
      return {};
    }
    callbacks_.notice(std::nullopt);

    std::vector<MatchedRule> candidates = fitting(rules);
    if (has_step) candidates.push_back({{}, HitState::Held});
    std::vector<BreakpointHit> hits = record(candidates);
    for (BreakpointHit& hit : hits) announce(hit);
    if (hits.empty()) return {};
    return decision_for(hits.front().state == HitState::Held ? await_answer(hits.front()) : hits.front());
  }

 private:
  struct MatchedRule {
    std::optional<SavedRule> rule;  ///< Empty for a step.
    HitState state;
    std::string message;
  };

  /// A step that was never taken leaves one.
  void drop_stale_mark() {
    try {
      if (is_marked_armed(store_.folder) && !has_armed_rule_or_step(store_)) unmark_if_disarmed(store_);
    } catch (const std::runtime_error& error) {
      log::warning(error.what());  // the call is known to be free, and goes on
    }
  }

  std::optional<Decision> stop_of_this_turn() {
    const std::optional<std::int64_t> hit = hit_that_stopped_turn(store_, call_);
    if (!hit) return std::nullopt;
    return Decision{
        Decision::Kind::Stop,
        "This turn was stopped at a breakpoint, so every further call is denied. End the turn now.", hit};
  }

  std::vector<MatchedRule> fitting(const std::vector<SavedRule>& rules) {
    const bool counts_repeats = std::ranges::any_of(
        rules, [&](const SavedRule& rule) { return rule.repeats && matcher_.is_in_scope(rule); });
    const std::int64_t streak = counts_repeats ? count_streak(store_, call_) : 1;
    std::vector<MatchedRule> candidates;
    for (const SavedRule& rule : rules) {
      constexpr std::array kStateByAction{HitState::Logged, HitState::Held, HitState::Stopped};
      const auto [fits, doubt] = matcher_.match(rule, streak);
      if (fits) candidates.push_back({rule, kStateByAction[static_cast<std::size_t>(rule.action)]});
      if (!doubt.empty() && rule.action != BreakAction::Log)
        candidates.push_back({rule, HitState::Denied, fmt::format("It cannot be checked: {}.", doubt)});
    }
    return candidates;
  }

  /// False if another call has just used it up.
  bool claim(const MatchedRule& candidate) {
    if (!candidate.rule) return take_step(store_, call_);
    return !candidate.rule->is_once || candidate.state == HitState::Denied ||
           disable_rule(store_, *candidate.rule);
  }

  /// The sternest that blocks, if any, and then each that only logs.
  std::vector<BreakpointHit> record(std::vector<MatchedRule> candidates) {
    if (candidates.empty()) return {};
    std::ranges::stable_sort(candidates, std::greater(), &MatchedRule::state);
    std::vector<BreakpointHit> hits;
    auto transaction = store_.database.begin_writing();
    for (const MatchedRule& candidate : candidates) {
      const bool is_outranked = candidate.state != HitState::Logged && !hits.empty();
      if (is_outranked && !candidate.rule) claim(candidate);
      if (is_outranked || !claim(candidate)) continue;
      BreakpointHit& hit = hits.emplace_back(
          BreakpointHit{.time = milliseconds_now(),
                        .rule_id = candidate.rule ? candidate.rule->id : "",
                        .rule = candidate.rule ? candidate.rule->description() : "step",
                        .state = candidate.state,
                        .message = candidate.message,
                        .held_until = candidate.state == HitState::Held ? callbacks_.deadline() : 0,
                        .call = call_});
      record_hit(store_, hit);
      if (hit.state == HitState::Held) hold_ = store_.try_to_hold(hit.hold_name()).value();
    }
    transaction.commit();
    if (is_marked_armed(store_.folder)) unmark_if_disarmed(store_);
    return hits;
  }

  /// Neither the report nor the notice may change what becomes of the call.
  void announce(BreakpointHit& hit) {
    if (hit.state == HitState::Held) callbacks_.notice(hit.id);
    const auto attempt = [](std::string_view what, const std::function<void()>& work) {
      try {
        work();
      } catch (const std::exception& error) {
        log::warning(fmt::format("The breakpoint has no {}: {}.", what, error.what()));
      }
    };
    attempt("report", [&] { write_report(store_, hit, matcher_.figures()); });
    attempt("notice", [&] {
      const std::string state(state_name(hit.state));
      const NoticeFields fields{{"event", "hit"},
                                {"text", fmt::format("Breakpoint hit {} ({}): {}. Rule: {}", hit.id, state,
                                                     call_.summary(), hit.rule)},
                                {"status", state},
                                {"rule", hit.rule},
                                {"gate", call_.gate},
                                {"task", call_.task_id},
                                {"tool", call_.tool},
                                {"session", call_.session_id},
                                {"hit", std::to_string(hit.id)},
                                {"report", hit.report}};
      send_notice(store_, queue_notice(store_, fields, hit.id));
    });
  }

  BreakpointHit await_answer(BreakpointHit hit) {
    while (hit.state == HitState::Held) {
      const bool has_left = callbacks_.has_left();
      if (has_left || milliseconds_now() >= hit.held_until) {
        settle_hit(store_, hit, has_left ? HitState::Cancelled : HitState::Expired, "");
      } else {
        std::this_thread::sleep_for(kHoldPoll);
      }
      hit = find_hit(store_, hit.id);
    }
    store_.forget_hold(hit.hold_name());
    return hit;
  }

  Store& store_;
  const PendingCall& call_;
  const CallerCallbacks& callbacks_;
  Matcher matcher_;
  FileHandle hold_;
  bool is_armed_ = false;
};

Decision denial_for(const std::string& trouble) {
  return {Decision::Kind::Deny,
          fmt::format("Denied: breakpoints are armed, and cannot be checked. {}", trouble)};
}

}  // namespace

Decision evaluate_rules(const Path& state_folder, const BreakpointSettings& settings, const PendingCall& call,
                        const CallerCallbacks& callbacks) {
  if (!settings.why_rules_are_unread.empty()) return denial_for(settings.why_rules_are_unread);
  const bool was_known_armed = is_known_armed(state_folder, settings);
  const Path file = StateDatabase::file_in(state_folder);
  if (!was_known_armed && !status_of(file)) return {};

  std::optional<Store> store;
  std::optional<RuleEvaluation> evaluation;
  try {
    store.emplace(state_folder, settings, was_known_armed ? Database::kDefaultBusyTimeout : kPatienceUnarmed);
    return evaluation.emplace(*store, call, callbacks).decide();
  } catch (const std::exception& error) {
    const bool is_armed = was_known_armed || (evaluation && evaluation->is_armed());
    return is_armed ? denial_for(fmt::format("{}: {}.", file.string(), error.what())) : Decision{};
  }
}

Decision decide_after_error(const Path& state_folder, const BreakpointSettings& settings,
                            const std::string& trouble) {
  return is_known_armed(state_folder, settings) ? denial_for(trouble) : Decision{};
}

}  // namespace wi::breakpoints
