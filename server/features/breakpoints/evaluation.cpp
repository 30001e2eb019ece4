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
#include "features/breakpoints/store.h"
#include "features/breakpoints/webhook.h"

namespace wi::breakpoints {
namespace {

/// With no rule known to be armed, a busy state.db must not slow the agent down.
constexpr std::chrono::milliseconds kUnarmedBusyTimeout(20);
constexpr std::chrono::milliseconds kAnswerPollInterval(40);

/// True if some rule may be armed, as far as can be told without opening state.db.
bool is_known_armed(const Path& state_folder, const BreakpointSettings& settings) {
  return !settings.rules.empty() || !settings.unreadable_rules_reason.empty() ||
         is_marked_armed(state_folder);
}

CallDecision decision_for(const BreakpointHit& hit) {
  using enum CallDecision::Kind;
  const std::string place = fmt::format("a breakpoint ({})", hit.rule);
  const std::string message = hit.message.empty() ? "" : ' ' + hit.message;
  const char* const end_turn_request =
      hit.call.turn_id.empty() ? "" : " Every further call of this turn is denied. End the turn now.";
  switch (hit.state) {
    case HitState::Stopped:
      return {Stop, fmt::format("Stopped at {}.{}{}", place, message, end_turn_request), hit.id};
    case HitState::Denied: return {Deny, fmt::format("Denied at {}.{}", place, message), hit.id};
    case HitState::Expired:
      return {Deny, fmt::format("Denied at {}: it was paused, and nobody answered in time.", place), hit.id};
    case HitState::Paused:
    case HitState::Cancelled: return {Deny, fmt::format("Cancelled while paused at {}.", place), hit.id};
    default: return {.hit = hit.id};
  }
}

/// Decides one call. It throws if state.db cannot be used.
class RuleEvaluation {
 public:
  RuleEvaluation(Store& store, const PendingCall& call, const CallerCallbacks& callbacks)
      : store_(store), call_(call), callbacks_(callbacks), matcher_(call, callbacks.read_figures) {}

  bool is_armed() const { return is_armed_; }

  CallDecision decide() {
    if (std::optional<CallDecision> stopped = stop_of_this_turn()) return *stopped;
    std::vector<SavedRule> rules = rules_in(store_);
    std::erase_if(rules, [](const SavedRule& rule) { return !rule.is_enabled; });
    const bool has_step = has_pending_step(store_, call_);
    is_armed_ = !rules.empty() || has_step;
    if (!is_armed_) {
      drop_stale_mark();
      return {};
    }
    callbacks_.on_progress(std::nullopt);

    std::vector<MatchedRule> matched_rules = matching_rules(rules);
    if (has_step) matched_rules.push_back({{}, HitState::Paused});
    std::vector<BreakpointHit> hits = record(matched_rules);
    for (BreakpointHit& hit : hits) report_and_notify(hit);
    if (hits.empty()) return {};
    return decision_for(hits.front().state == HitState::Paused ? await_answer(hits.front()) : hits.front());
  }

 private:
  struct MatchedRule {
    std::optional<SavedRule> rule;  ///< It is unset for a step.
    HitState state;
    std::string message;
  };

  /// Removes the file `armed` if it was left behind by a step that expired unused.
  void drop_stale_mark() {
    try {
      if (is_marked_armed(store_.folder) && !has_armed_rule_or_step(store_)) unmark_if_disarmed(store_);
    } catch (const std::runtime_error& error) {
      log::warning(error.what());  // No rule applies to the call, so it still goes on.
    }
  }

  /// A hook cannot end every agent's turn, so the later calls of a stopped turn are refused one by one.
  std::optional<CallDecision> stop_of_this_turn() {
    const std::optional<std::int64_t> hit = hit_that_stopped_turn(store_, call_);
    if (!hit) return std::nullopt;
    return CallDecision{
        CallDecision::Kind::Stop,
        "This turn was stopped at a breakpoint, so every further call is denied. End the turn now.", hit};
  }

  std::vector<MatchedRule> matching_rules(const std::vector<SavedRule>& rules) {
    const bool counts_repeats = std::ranges::any_of(
        rules, [&](const SavedRule& rule) { return rule.repeats && matcher_.is_in_scope(rule); });
    const std::int64_t repeat_count = counts_repeats ? count_repeats(store_, call_) : 1;
    std::vector<MatchedRule> matched_rules;
    for (const SavedRule& rule : rules) {
      constexpr std::array kStateByAction{HitState::Logged, HitState::Paused, HitState::Stopped};
      const auto [is_match, why_undecided] = matcher_.match(rule, repeat_count);
      if (is_match) matched_rules.push_back({rule, kStateByAction[static_cast<std::size_t>(rule.action)]});
      if (!why_undecided.empty() && rule.action != BreakAction::Log)
        matched_rules.push_back(
            {rule, HitState::Denied, fmt::format("It cannot be checked: {}.", why_undecided)});
    }
    return matched_rules;
  }

  /// Uses up a step or a `once` rule. Returns false if another call has just done so.
  bool claim(const MatchedRule& matched) {
    if (!matched.rule) return consume_step(store_, call_);
    return !matched.rule->is_once || matched.state == HitState::Denied || disable_rule(store_, *matched.rule);
  }

  /// Records a hit for the strictest rule that blocks the call, if there is one, and then for each rule that
  /// only logs. Returns the hits in that order.
  std::vector<BreakpointHit> record(std::vector<MatchedRule> matched_rules) {
    if (matched_rules.empty()) return {};
    std::ranges::stable_sort(matched_rules, std::greater(), &MatchedRule::state);
    std::vector<BreakpointHit> hits;
    auto transaction = store_.database.begin_writing();
    for (const MatchedRule& matched : matched_rules) {
      const bool is_outranked = matched.state != HitState::Logged && !hits.empty();
      if (is_outranked && !matched.rule) claim(matched);
      if (is_outranked || !claim(matched)) continue;
      BreakpointHit& hit = hits.emplace_back(
          BreakpointHit{.time = milliseconds_now(),
                        .rule_id = matched.rule ? matched.rule->id : "",
                        .rule = matched.rule ? matched.rule->description() : "step",
                        .state = matched.state,
                        .message = matched.message,
                        .paused_until = matched.state == HitState::Paused ? callbacks_.deadline() : 0,
                        .call = call_});
      record_hit(store_, hit);
      if (hit.state == HitState::Paused) lock_ = store_.try_to_lock(hit.lock_name()).value();
    }
    transaction.commit();
    if (is_marked_armed(store_.folder)) unmark_if_disarmed(store_);
    return hits;
  }

  /// A failure of the report or of the webhook must not change the decision.
  void report_and_notify(BreakpointHit& hit) {
    if (hit.state == HitState::Paused) callbacks_.on_progress(hit.id);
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
      const WebhookFields fields{{"event", "hit"},
                                 {"text", fmt::format("Breakpoint hit {} ({}): {}. Rule: {}", hit.id, state,
                                                      call_summary(call_), hit.rule)},
                                 {"status", state},
                                 {"rule", hit.rule},
                                 {"gate", call_.gate},
                                 {"task", call_.task_id},
                                 {"tool", call_.tool},
                                 {"session", call_.session_id},
                                 {"hit", std::to_string(hit.id)},
                                 {"report", hit.report}};
      start_delivery(store_, queue_post(store_, fields, hit.id));
    });
  }

  BreakpointHit await_answer(BreakpointHit hit) {
    while (hit.state == HitState::Paused) {
      const bool has_left = callbacks_.has_left();
      if (has_left || milliseconds_now() >= hit.paused_until) {
        end_pause(store_, hit, has_left ? HitState::Cancelled : HitState::Expired, "");
      } else {
        std::this_thread::sleep_for(kAnswerPollInterval);
      }
      hit = find_hit(store_, hit.id);
    }
    store_.remove_lock(hit.lock_name());
    return hit;
  }

  Store& store_;
  const PendingCall& call_;
  const CallerCallbacks& callbacks_;
  Matcher matcher_;
  FileHandle lock_;
  bool is_armed_ = false;
};

CallDecision denial_for(const std::string& error_message) {
  return {CallDecision::Kind::Deny,
          fmt::format("Denied: breakpoints are armed, and cannot be checked. {}", error_message)};
}

}  // namespace

CallDecision evaluate_rules(const Path& state_folder, const BreakpointSettings& settings,
                            const PendingCall& call, const CallerCallbacks& callbacks) {
  if (!settings.unreadable_rules_reason.empty()) return denial_for(settings.unreadable_rules_reason);
  const bool was_known_armed = is_known_armed(state_folder, settings);
  const Path file = StateDatabase::file_in(state_folder);
  if (!was_known_armed && !status_of(file)) return {};

  std::optional<Store> store;
  std::optional<RuleEvaluation> evaluation;
  try {
    store.emplace(state_folder, settings,
                  was_known_armed ? Database::kDefaultBusyTimeout : kUnarmedBusyTimeout);
    return evaluation.emplace(*store, call, callbacks).decide();
  } catch (const std::exception& error) {
    const bool is_armed = was_known_armed || (evaluation && evaluation->is_armed());
    return is_armed ? denial_for(fmt::format("{}: {}.", file.string(), error.what())) : CallDecision{};
  }
}

CallDecision decide_after_error(const Path& state_folder, const BreakpointSettings& settings,
                                const std::string& error_message) {
  return is_known_armed(state_folder, settings) ? denial_for(error_message) : CallDecision{};
}

}  // namespace wi::breakpoints
