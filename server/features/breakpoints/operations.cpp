#include "features/breakpoints/operations.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "app/common_json.h"
#include "app/session_lookup.h"
#include "base/limits.h"
#include "base/text/text.h"

namespace wi::breakpoints {
namespace {

constexpr std::size_t kDefaultHits = 50;

ListedHit listed_hit(Store& store, const BreakpointHit& hit) {
  return {hit, hit.report.empty() ? Path() : store.folder / hit.report, delivery_for_hit(store, hit.id)};
}

BreakpointHit hit_to_answer(Store& store, const std::string& id) {
  const std::vector<BreakpointHit> paused = paused_hits(store);
  if (!id.empty()) {
    const std::optional<std::size_t> number = parse_count(id);
    if (!number || *number > INT32_MAX) throw bad_parameter("id", "a hit's number", id);
    return find_hit(store, static_cast<std::int64_t>(*number));
  }
  if (paused.size() == 1) return paused.front();
  if (paused.empty()) throw Error(ErrorKind::Conflict, "not-held", "No call is paused.");
  std::vector<std::int64_t> ids(paused.size());
  std::ranges::transform(paused, ids.begin(), &BreakpointHit::id);
  throw Error(ErrorKind::Conflict, "ambiguous-id",
              fmt::format("Several calls are paused. Name one: {}.", fmt::join(ids, ", ")));
}

}  // namespace

Store open_store(Service& service) {
  try {
    return {service.state_folder(), service.config()->settings.breakpoints};
  } catch (const std::runtime_error& error) {
    throw Error(ErrorKind::Failed, "state-unavailable",
                fmt::format("{} cannot be used: {}.", StateDatabase::file_in(service.state_folder()).string(),
                            error.what()));
  }
}

std::vector<SavedRule> list_rules(Service& service) {
  Store store = open_store(service);
  return rules_in(store);
}

Json rules_json(const std::vector<SavedRule>& rules) {
  return Json::object({{"rules", Json::array(rules, rule_json)}, {"total", rules.size()}});
}

Json rule_json(const SavedRule& rule) {
  return Json::object({{"id", rule.id},
                       {"enabled", rule.is_enabled},
                       {"fromConfig", rule.is_from_config()},
                       {"description", rule.description()}})
      .with_all_of(break_rule_json(rule));
}

AddedRule add_rule(Service& service, const Parameters& parameters) {
  BreakRule rule = BreakRule::from({parameters.values.begin(), parameters.values.end()}, ".");
  std::vector<Warning> warnings;
  if (!rule.session.empty()) rule.session = resolve_session_id(service, rule.session, warnings);
  if (!rule.project.empty() && !status_of(rule.project))
    warnings.push_back({"missing-folder", rule.project + " is not there. A project is a folder's path."});
  Store store = open_store(service);
  return {add_rule(store, rule), warnings};
}

Json added_rule_json(const AddedRule& added) {
  return rule_json(added.rule).with({{"warnings", Json::array(added.warnings, warning_json)}});
}

std::vector<SavedRule> change_rules(Service& service, const std::vector<std::string>& ids,
                                    RuleChange change) {
  Store store = open_store(service);
  std::vector<SavedRule> rules;
  rules.reserve(ids.size());
  for (const std::string& id : ids) rules.push_back(find_rule(store, id));
  // A rule in the config file cannot be removed, so those go first and fail before anything has changed.
  std::ranges::stable_partition(rules, &SavedRule::is_from_config);
  for (SavedRule& rule : rules) {
    rule.is_enabled = change == RuleChange::Enable;
    if (change == RuleChange::Remove) {
      remove_rule(store, rule);
    } else {
      set_rule_enabled(store, rule, rule.is_enabled);
    }
  }
  return rules;
}

HitList list_hits(Service& service, const Parameters& parameters) {
  const Page page = parameters.page(kDefaultHits);
  std::vector<Warning> unknown;
  const std::string session =
      parameters.text("session") ? resolve_session_id(service, *parameters.text("session"), unknown) : "";
  Store store = open_store(service);
  HitList list;
  for (const BreakpointHit& hit : paused_hits(store)) {
    if (session.empty() || hit.call.session_id == session || hit.call.subagent_id == session)
      list.paused.push_back(listed_hit(store, hit));
  }
  for (const BreakpointHit& hit : past_hits(store, session, page))
    list.past.push_back(listed_hit(store, hit));
  list.past_count = count_past_hits(store, session);
  return list;
}

Json hits_json(const HitList& list) {
  return Json::object({{"held", Json::array(list.paused, listed_hit_json)},
                       {"past", Json::array(list.past, listed_hit_json)},
                       {"total", list.past_count}});
}

Json listed_hit_json(const ListedHit& hit) {
  const PendingCall& call = hit.call;
  return Json::object({
      {"id", hit.id},
      {"time", hit.time},
      {"state", state_name(hit.state)},
      {"ruleId", text_or_null(hit.rule_id)},
      {"rule", hit.rule},
      {"message", text_or_null(hit.message)},
      {"heldUntil", time_or_null(hit.paused_until)},
      {"answeredAt", time_or_null(hit.answered_at)},
      {"summary", call_summary(call)},
      {"gate", text_or_null(call.gate)},
      {"taskId", text_or_null(call.task_id)},
      {"agent", text_or_null(call.agent)},
      {"sessionId", text_or_null(call.session_id)},
      {"subagentId", text_or_null(call.subagent_id)},
      {"cwd", text_or_null(call.cwd)},
      {"tool", text_or_null(call.tool)},
      {"callId", text_or_null(call.call_id)},
      {"arguments", text_or_null(call.arguments)},
      {"argumentsCut", call.arguments.size() + 3 >= limits::kHitArgumentBytes},
      {"report", text_or_null(hit.report_file.native())},
      {"notice", delivery_json(hit.delivery)},
  });
}

Json delivery_json(const std::optional<Delivery>& delivery) {
  return delivery ? Json::object({{"state", delivery->state}, {"error", text_or_null(delivery->error)}})
                  : Json(nullptr);
}

ListedHit answer_hit(Service& service, const std::string& id, const Parameters& parameters) {
  constexpr std::array kStates{HitState::Continued, HitState::Stepped, HitState::Denied, HitState::Stopped};
  const std::optional<std::size_t> answer = parameters.choice("answer", {"continue", "step", "deny", "stop"});
  if (!answer) throw bad_parameter("answer", "one of continue, step, deny, stop", "");
  const std::string message = parameters.note("message");

  Store store = open_store(service);
  const BreakpointHit hit = hit_to_answer(store, id);
  const bool has_ended_pause = end_pause(store, hit, kStates[*answer], message);
  const BreakpointHit now = find_hit(store, hit.id);
  if (!has_ended_pause)
    throw Error(ErrorKind::Conflict, "not-held",
                fmt::format("Hit {} is not paused: it was {}.", now.id, state_name(now.state)));
  return listed_hit(store, now);
}

}  // namespace wi::breakpoints
