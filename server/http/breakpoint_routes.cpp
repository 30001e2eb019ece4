#include "http/breakpoint_routes.h"

#include "api/tasks.h"

namespace wi::http::breakpoint_routes {
namespace {

api::Parameters body_of(const Call& call, const std::vector<std::string_view>& keys) {
  return api::Parameters::from_body(call.request.body, keys);
}

Response change_rule(const Call& call, api::RuleChange change) {
  return Response::json(api::rule_json(api::change_rules(call.service, {call.id}, change).front()));
}

}  // namespace

Response rules(const Call& call) {
  return Response::json(api::rules_json(api::list_rules(call.service)));
}

Response add_rule(const Call& call) {
  const api::Parameters parameters = body_of(call, {BreakRule::kKeys.begin(), BreakRule::kKeys.end()});
  return Response::json(api::added_rule_json(api::add_rule(call.service, parameters)));
}

Response enable_rule(const Call& call) {
  return change_rule(call, api::RuleChange::Enable);
}

Response disable_rule(const Call& call) {
  return change_rule(call, api::RuleChange::Disable);
}

Response remove_rule(const Call& call) {
  return change_rule(call, api::RuleChange::Remove);
}

Response hits(const Call& call) {
  return Response::json(api::hits_json(api::list_hits(call.service, call.request.parameters)));
}

Response answer_hit(const Call& call) {
  return Response::json(
      api::listed_hit_json(api::answer_hit(call.service, call.id, body_of(call, {"answer", "message"}))));
}

Response tasks(const Call& call) {
  return Response::json(api::tasks_json(api::list_tasks(call.service, call.request.parameters)));
}

/// A task's commands are not among these keys, and must never be.
Response add_task(const Call& call) {
  return Response::json(
      api::task_json(api::add_task(call.service, body_of(call, {"title", "id", "sessions"}))));
}

Response task(const Call& call) {
  return Response::json(api::task_story_json(api::show_task(call.service, call.id)));
}

Response start_task(const Call& call) {
  return Response::json(api::task_json(api::start_task(call.service, call.id, body_of(call, {"sessions"}))));
}

Response note_task(const Call& call) {
  return Response::json(api::task_json(
      api::note_task(call.service, call.id, body_of(call, {"text", "actor", "alert", "sessions"}))));
}

Response end_task(const Call& call) {
  const api::EndedTask ended = api::end_task(call.service, call.id, body_of(call, {"status", "reason"}));
  return Response::json(api::ended_task_json(ended), ended.failure);
}

}  // namespace wi::http::breakpoint_routes
