#include "features/breakpoints/feature.h"
#include "features/breakpoints/operations.h"
#include "features/breakpoints/trial.h"

namespace wi::breakpoints {
namespace {

template <RuleChange kChange>
Response post_rule_change(const RouteInput& input) {
  return Response::json(rule_json(change_rules(input.service, {input.id()}, kChange).front()));
}

Response get_rules(const RouteInput& input) {
  return Response::json(rule_list_json(list_rules(input.service, input.parameters)));
}

Response post_rule(const RouteInput& input) {
  return Response::json(added_rule_json(add_rule(input.service, input.parameters)));
}

Response post_trial(const RouteInput& input) {
  return Response::json(trial_json(try_rule(input.service, input.parameters), input.parameters.page()));
}

Response post_carry_over(const RouteInput& input) {
  return Response::json(rules_json(carry_rules_over(input.service, input.parameters)));
}

Response post_cancel_stepping(const RouteInput& input) {
  return Response::json(Json::object({{"total", cancel_stepping(input.service, input.parameters)}}));
}

Response get_hits(const RouteInput& input) {
  return Response::json(hits_json(list_hits(input.service, input.parameters)));
}

Response post_answer(const RouteInput& input) {
  return Response::json(listed_hit_json(answer_hit(input.service, input.id(), input.parameters)));
}

}  // namespace

/// The router has checked each POST's body against http/openapi.json before its handler runs.
std::vector<Route> routes() {
  return {
      {"GET", "/api/v1/breakpoints", get_rules},
      {"POST", "/api/v1/breakpoints", post_rule},
      {"POST", "/api/v1/breakpoints/try", post_trial, MemoryUse::Large},
      {"POST", "/api/v1/breakpoints/carry-over", post_carry_over},
      {"POST", "/api/v1/stepping/cancel", post_cancel_stepping},
      {"POST", "/api/v1/breakpoints/{id}/enable", post_rule_change<RuleChange::Enable>},
      {"POST", "/api/v1/breakpoints/{id}/disable", post_rule_change<RuleChange::Disable>},
      {"POST", "/api/v1/breakpoints/{id}/remove", post_rule_change<RuleChange::Remove>},
      {"GET", "/api/v1/hits", get_hits},
      {"POST", "/api/v1/hits/{id}", post_answer},
  };
}

}  // namespace wi::breakpoints
