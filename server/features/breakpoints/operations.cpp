#include "features/breakpoints/operations.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "app/common_json.h"
#include "app/session_lookup.h"
#include "base/limits.h"
#include "base/process/platform.h"
#include "base/text/text.h"
#include "features/breakpoints/rule_advice.h"

namespace wi::breakpoints {
namespace {

constexpr std::size_t kDefaultHits = 50;

ListedHit listed_hit(Store& store, const BreakpointHit& hit) {
  ListedHit listed{hit, hit.report.empty() ? Path() : store.folder / hit.report,
                   delivery_for_hit(store, hit.id)};
  if (auto task = store.database.query("SELECT title FROM tasks WHERE id = ?", hit.call.task_id);
      task.next_row())
    listed.task_title = task.bytes(0);
  return listed;
}

/// Returns the rule that state.db or the config file has already, armed, or else a new one.
AddedRule add_unless_there(Store& store, const BreakRule& rule) {
  for (SavedRule& saved : rules_in(store)) {
    if (static_cast<const BreakRule&>(saved) != rule) continue;
    if (std::exchange(saved.is_enabled, true))
      return {saved,
              {{"duplicate-rule", fmt::format("Rule {} is the same, so nothing was added.", saved.id)}}};
    set_rule_enabled(store, saved, true);
    return {saved};
  }
  return {add_rule(store, rule)};
}

/// Turns a failed write into an error that names the disk, if that is full.
auto explaining_failure(const Store& store, const auto& write) {
  try {
    return write();
  } catch (const SQLite::Exception& error) {
    throw Error(ErrorKind::Failed, "state-unavailable",
                fmt::format("{} cannot be written: {}. `break disable` still works.",
                            StateDatabase::file_in(store.folder).string(),
                            StateDatabase::explain(store.folder, error)));
  }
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
                            StateDatabase::explain(service.state_folder(), error)));
  }
}

RuleList list_rules(Service& service, const Parameters& parameters) {
  const std::shared_ptr<const Config> config = service.config();
  Store store = open_store(service);
  RuleList list{.rules = rules_in(store),
                .enforcement = check_enforcement(
                    service, platform::absolute_path(parameters.text("folder").value_or("."))),
                .steppings = steppings_in(store),
                .why_all_calls_are_denied = config->why_rules_are_unreadable()};
  for (const SavedRule& rule : list.rules) list.advice[rule.id] = advice_about(rule, config->settings);
  return list;
}

Json rule_list_json(const RuleList& list) {
  const auto advised_rule_json = [&](const SavedRule& rule) {
    return added_rule_json({rule, list.advice.at(rule.id)});
  };
  const auto stepping_json = [](const Stepping& each) {
    return Json::object({{"sessionId", text_or_null(each.session_id)},
                         {"taskId", text_or_null(each.task_id)},
                         {"until", each.until}});
  };
  return Json::object({{"rules", Json::array(list.rules, advised_rule_json)},
                       {"total", list.rules.size()},
                       {"enforcement", Json::array(list.enforcement, enforcement_json)},
                       {"stepping", Json::array(list.steppings, stepping_json)},
                       {"deniesAll", text_or_null(list.why_all_calls_are_denied)}});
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

BreakRule rule_in(Service& service, const Parameters& parameters, std::vector<Warning>& warnings) {
  BreakRule::Values values;
  for (const auto& [key, value] : parameters.values) {
    const auto [earlier, is_first] = values.emplace(key, value);
    if (is_first || earlier->second == value) continue;
    if (key != "tool" && key != "path" && key != "gate")
      throw Error(ErrorKind::BadInput, "wrong-usage",
                  fmt::format("--{} can be given once. To catch either, add a rule for each.", key));
    earlier->second += ',' + value;
  }
  BreakRule rule = BreakRule::from(values, ".");
  if (!rule.session.empty()) rule.session = resolve_session_id(service, rule.session, warnings);
  if (!rule.project.empty() && !status_of(rule.project))
    warnings.push_back({"missing-folder", rule.project + " is not there. A project is a folder's path."});
  std::ranges::move(advice_about(rule, service.config()->settings), std::back_inserter(warnings));
  return rule;
}

AddedRule add_rule(Service& service, const Parameters& parameters) {
  std::vector<Warning> warnings;
  const BreakRule rule = rule_in(service, parameters, warnings);
  Store store = open_store(service);
  AddedRule added = explaining_failure(store, [&] { return add_unless_there(store, rule); });
  std::ranges::move(warnings, std::back_inserter(added.warnings));
  return added;
}

std::vector<SavedRule> carry_rules_over(Service& service, const Parameters& parameters) {
  const std::string from = parameters.required_note("from");
  const std::string to = parameters.required_note("to");
  Store store = open_store(service);
  std::vector<SavedRule> copies;
  for (SavedRule& rule : rules_in(store)) {
    if (rule.is_enabled && std::exchange(rule.session, to) == from)
      copies.push_back(add_unless_there(store, rule).rule);
  }
  return copies;
}

std::int64_t cancel_stepping(Service& service, const Parameters& parameters) {
  std::vector<Warning> unknown;
  const std::optional<std::string> task = parameters.text("task");
  std::optional<std::string> session = parameters.text("session");
  if (session) session = resolve_session_id(service, *session, unknown);
  Store store = open_store(service);
  std::int64_t count = 0;
  for (const Stepping& each : steppings_in(store)) {
    if (session.value_or(each.session_id) != each.session_id || task.value_or(each.task_id) != each.task_id)
      continue;
    count += end_stepping(store, {.gate = each.session_id.empty() ? "any" : "",
                                  .task_id = each.task_id,
                                  .session_id = each.session_id})
                 ? 1
                 : 0;
  }
  unmark_if_disarmed(store);
  return count;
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
    explaining_failure(store, [&] {
      change == RuleChange::Remove ? remove_rule(store, rule)
                                   : set_rule_enabled(store, rule, rule.is_enabled);
    });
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
      {"taskTitle", text_or_null(hit.task_title)},
      {"cause", hit.cause.empty() ? Json(nullptr) : Json::from_text(hit.cause)},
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
