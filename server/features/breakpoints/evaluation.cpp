#include "features/breakpoints/evaluation.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <thread>

#include "base/calendar.h"
#include "base/limits.h"
#include "base/log.h"
#include "base/text/text.h"
#include "features/breakpoints/hits.h"
#include "features/breakpoints/matching.h"
#include "features/breakpoints/report.h"
#include "features/breakpoints/store.h"
#include "features/breakpoints/webhook.h"
#include "features/findings/repeats.h"

namespace wi::breakpoints {
namespace {

/// With no rule known to be armed, a busy state.db must not slow the agent down.
constexpr std::chrono::milliseconds kUnarmedBusyTimeout(20);
/// Rules that only log must not hold a call up for long.
constexpr std::chrono::milliseconds kLoggingBusyTimeout(1000);
constexpr std::chrono::milliseconds kAnswerPollInterval(40);

bool has_blocking_rule(const BreakpointSettings& settings) {
  return std::ranges::any_of(settings.rules,
                             [](const BreakRule& rule) { return rule.action != BreakAction::Log; });
}

/// True if some rule may block a call, as far as can be told without opening state.db.
bool is_known_armed(const Path& state_folder, const BreakpointSettings& settings) {
  return has_blocking_rule(settings) || !settings.unreadable_rules_reason.empty() ||
         is_marked_armed(state_folder);
}

/// The note comes first, since an agent's chat shows only the start of a denial.
CallDecision decision_for(const BreakpointHit& hit, const std::string& note_for_model) {
  using enum CallDecision::Kind;
  const std::string place = fmt::format("a breakpoint ({})", hit.rule);
  const auto decide = [&](CallDecision::Kind kind, const std::string& sentence) {
    const bool lacks_stop =
        !hit.message.empty() && std::string_view(".!?").find(hit.message.back()) == std::string_view::npos;
    return CallDecision{
        kind,
        std::string(trim(fmt::format("{}{} {}{}{}", hit.message, lacks_stop ? " —" : "", note_for_model,
                                     note_for_model.empty() ? "" : " ", sentence))),
        hit.id == 0 ? std::nullopt : std::optional(hit.id),
        fmt::format("{}{}{}", hit.state == HitState::Expired ? "timed out" : state_name(hit.state),
                    hit.message.empty() ? "" : ": ", hit.message)};
  };
  const char* const end_turn_request =
      hit.call.turn_id.empty() ? "" : " Every further call of this turn is denied. End the turn now.";
  switch (hit.state) {
    case HitState::Stopped: return decide(Stop, fmt::format("Stopped at {}.{}", place, end_turn_request));
    case HitState::Denied: return decide(Deny, fmt::format("Denied at {}.", place));
    case HitState::Expired:
      return decide(Deny, fmt::format("Denied at {}: it was paused, and nobody answered in time.", place));
    case HitState::Paused:
    case HitState::Cancelled: return decide(Deny, fmt::format("Cancelled while paused at {}.", place));
    default: return {.hit = hit.id == 0 ? std::nullopt : std::optional(hit.id)};
  }
}

/// Decides one call. It throws if the rules cannot be read.
class RuleEvaluation {
 public:
  /// `why_unwritable` is set if it is known already that `store` can keep no hit.
  RuleEvaluation(Store& store, const PendingCall& call, const CallerCallbacks& callbacks,
                 std::string why_unwritable = "")
      : store_(store),
        call_(call),
        callbacks_(callbacks),
        matcher_(call, callbacks.facts),
        why_unwritable_(std::move(why_unwritable)) {}

  bool may_block() const { return may_block_; }

  CallDecision decide() {
    if (std::optional<CallDecision> stopped = stop_of_this_turn()) return *stopped;
    std::vector<SavedRule> rules = rules_in(store_);
    std::erase_if(rules, [](const SavedRule& rule) { return !rule.is_enabled; });
    const std::optional<Stepping> stepping = stepping_of(store_, call_);
    may_block_ = stepping || std::ranges::any_of(rules, [](const SavedRule& rule) {
                   return rule.action != BreakAction::Log;
                 });
    if (!may_block_) drop_stale_mark();
    if (rules.empty() && !stepping) return {};
    if (may_block_) callbacks_.on_progress(std::nullopt);
    store_.database.set_busy_timeout(may_block_ ? Database::kDefaultBusyTimeout : kLoggingBusyTimeout);

    std::vector<MatchedRule> matched_rules = matching_rules(rules);
    if (stepping && is_in_stepped_turn(*stepping)) matched_rules.push_back({{}, HitState::Paused});
    std::ranges::stable_sort(matched_rules, std::greater(), &MatchedRule::state);
    std::vector<BreakpointHit> hits;
    if (!matched_rules.empty() && !try_to_write([&] { hits = record(matched_rules); }))
      return decide_unrecorded(matched_rules);
    for (BreakpointHit& hit : hits) report_and_notify(hit);
    if (hits.empty()) return {};
    CallDecision decision = decision_for(
        hits.front().state == HitState::Paused ? await_answer(hits.front()) : hits.front(), note_for_model_);
    decision.warning = warning_;
    return decision;
  }

 private:
  struct MatchedRule {
    std::optional<SavedRule> rule;  ///< It is unset for a step.
    HitState state;
    std::string message;
    std::string cause;
    bool is_match = true;  ///< False if the hit only says that the rule could not be judged in full.
  };

  bool try_to_write(const std::function<void()>& write) {
    try {
      if (why_unwritable_.empty()) write();
    } catch (const std::runtime_error& error) {
      why_unwritable_ = StateDatabase::explain(store_.folder, error);
    }
    return why_unwritable_.empty();
  }

  /// Stepping ends with its turn, even if no hook said that the turn had ended.
  bool is_in_stepped_turn(const Stepping& stepping) {
    if (!call_.gate.empty() || matcher_.figures().turn_began_at <= stepping.since) return true;
    try_to_write([&] { end_stepping(store_, call_); });
    return false;
  }

  /// The rules still hold, but a pause needs its hit to be answered by.
  CallDecision decide_unrecorded(const std::vector<MatchedRule>& matched_rules) {
    const MatchedRule& strictest = matched_rules.front();
    BreakpointHit hit = hit_for(strictest);
    if (hit.state == HitState::Paused) {
      hit.state = HitState::Denied;
      hit.message = fmt::format(
          "The call could not be paused: {}. {}", why_unwritable_,
          strictest.rule
              ? fmt::format("The person can switch the rule off with `workspace-inspector break disable {}`.",
                            hit.rule_id)
              : "");
    }
    CallDecision decision = decision_for(hit, note_for_model_);
    decision.warning = fmt::format("A breakpoint's hit was not recorded: {}.", why_unwritable_);
    try {
      if (strictest.rule && strictest.rule->is_once && strictest.is_match)
        disable_rule_by_mark(store_, *strictest.rule);
    } catch (const std::system_error& error) {
      log::warning(error.what());
    }
    return decision;
  }

  /// Removes the file `armed` if it was left behind by a step or a rule that has ended.
  void drop_stale_mark() {
    try {
      if (is_marked_armed(store_.folder) && !has_armed_rule_or_step(store_)) unmark_if_disarmed(store_);
    } catch (const std::runtime_error& error) {
      log::warning(error.what());  // The mark only makes a later failure stricter.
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

  /// The log knows whether a cycle's outcomes change. Without it, only the very same calls make a cycle.
  std::int64_t repeat_count() {
    RecentCalls::Repeats repeats;
    try_to_write([&] { repeats = count_repeats(store_, call_); });
    if (!repeats.is_recent) return repeats.in_a_row;
    return std::max(repeats.in_a_row,
                    findings::rounds_of_loop(matcher_.figures().tool_uses, as_tool_use(call_))
                        .value_or(repeats.in_a_cycle));
  }

  std::vector<MatchedRule> matching_rules(const std::vector<SavedRule>& rules) {
    const bool counts_repeats = std::ranges::any_of(
        rules, [&](const SavedRule& rule) { return rule.repeats && matcher_.is_in_scope(rule); });
    const std::int64_t repeats = counts_repeats ? repeat_count() : 1;
    std::vector<MatchedRule> matched_rules;
    for (const SavedRule& rule : rules) {
      constexpr std::array kStateByAction{HitState::Logged, HitState::Paused, HitState::Stopped};
      const Matcher::Result result = matcher_.match(rule, repeats);
      if (result.is_match)
        matched_rules.push_back(
            {rule, kStateByAction[static_cast<std::size_t>(rule.action)], "", result.cause});
      if (rule.action == BreakAction::Log) continue;
      if (result.is_match && !result.note_for_model.empty()) note_for_model_ = result.note_for_model;
      if (!result.why_undecided.empty())
        matched_rules.push_back({rule, HitState::Denied,
                                 fmt::format("It cannot be checked: {}.", result.why_undecided), "", false});
      const std::string warning =
          fmt::format("The rule judges by only part of the cost: {}.", result.warning);
      if (result.warning.empty() || was_hit_with_message(store_, rule.id, call_, warning)) continue;
      matched_rules.push_back({rule, HitState::Logged, warning, "", false});
      warning_ = warning;
    }
    return matched_rules;
  }

  /// Uses up a `once` rule. Returns false if another call has just done so.
  bool claim(const MatchedRule& matched) {
    return !matched.rule || !matched.rule->is_once || !matched.is_match ||
           disable_rule(store_, *matched.rule);
  }

  BreakpointHit hit_for(const MatchedRule& matched) const {
    return {.time = milliseconds_now(),
            .rule_id = matched.rule ? matched.rule->id : "",
            .rule = matched.rule ? matched.rule->description() : "step",
            .state = matched.state,
            .message = matched.message,
            .call = call_,
            .cause = matched.cause};
  }

  /// Records a hit for the first rule that blocks the call, if there is one, and then for each rule that only
  /// logs. An outranked `once` rule is used up too if it was for any call, or would have done the same.
  std::vector<BreakpointHit> record(const std::vector<MatchedRule>& matched_rules) {
    std::vector<BreakpointHit> hits;
    auto transaction = store_.database.begin_writing();
    for (const MatchedRule& matched : matched_rules) {
      const bool is_outranked = matched.state != HitState::Logged && !hits.empty();
      const bool is_for_any_call = matched.rule && matched.rule->tool == "*";
      if (is_outranked && (is_for_any_call || matched.state == hits.front().state)) claim(matched);
      if (is_outranked || !claim(matched)) continue;
      BreakpointHit& hit = hits.emplace_back(hit_for(matched));
      if (hit.state == HitState::Paused) hit.paused_until = callbacks_.deadline();
      record_hit(store_, hit);
      if (hit.state == HitState::Paused) lock_ = store_.try_to_lock(hit.lock_name()).value();
    }
    if (!hits.empty() && hits.front().state == HitState::Stopped) end_stepping(store_, call_);
    prune_hits(store_);
    transaction.commit();
    drop_stale_mark();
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
      Redactor redactor = store_.settings.redactor();
      redactor.learn(first_bytes(call_.arguments, limits::kNoteBytes));
      const std::string state(state_name(hit.state));
      const std::string rule = redactor.redacted(hit.rule);
      const WebhookFields fields{{"event", "hit"},
                                 {"text", fmt::format("Breakpoint hit {} ({}): {}. Rule: {}", hit.id, state,
                                                      call_summary(call_, redactor), rule)},
                                 {"status", state},
                                 {"rule", rule},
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
    drop_stale_mark();
    return hit;
  }

  Store& store_;
  const PendingCall& call_;
  const CallerCallbacks& callbacks_;
  Matcher matcher_;
  std::string why_unwritable_;
  FileHandle lock_;
  bool may_block_ = false;
  std::string note_for_model_;
  std::string warning_;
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
  if (!was_known_armed && settings.rules.empty() && !status_of(file)) return {};

  std::optional<Store> store;
  std::optional<RuleEvaluation> evaluation;
  try {
    store.emplace(state_folder, settings,
                  was_known_armed ? Database::kDefaultBusyTimeout : kUnarmedBusyTimeout);
    return evaluation.emplace(*store, call, callbacks).decide();
  } catch (const std::exception& error) {
    const std::string why = fmt::format("{}: {}", file.string(), StateDatabase::explain(state_folder, error));
    if (is_marked_armed(state_folder) || (evaluation && evaluation->may_block()))
      return denial_for(why + '.');
    if (settings.rules.empty()) return {};
    // state.db holds nothing that could block, so the config file's rules decide.
    Store in_memory(state_folder, settings, Store::InMemory{});
    return RuleEvaluation(in_memory, call, callbacks, why).decide();
  }
}

CallDecision decide_after_error(const Path& state_folder, const BreakpointSettings& settings,
                                const std::string& error_message) {
  return is_known_armed(state_folder, settings) ? denial_for(error_message) : CallDecision{};
}

}  // namespace wi::breakpoints
