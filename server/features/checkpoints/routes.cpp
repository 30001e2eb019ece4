#include "features/breakpoints/check.h"
#include "features/checkpoints/feature.h"
#include "features/checkpoints/operations.h"
#include "features/checkpoints/resume.h"
#include "features/checkpoints/status.h"

namespace wi::checkpoints {
namespace {

Response get_checkpoint(const RouteInput& input) {
  const auto target = CheckpointTarget::of_session(input.service, input.id());
  return Response::json(checkpoint_status_json(target, checkpoint_status(input.service, target)));
}

Response post_checkpoint(const RouteInput& input) {
  return Response::json(save_result_json(save_checkpoint(
      input.service, CheckpointTarget::of_session(input.service, input.id()), input.parameters)));
}

Response post_turn_end(const RouteInput& input) {
  breakpoints::note_turn_end(input.service, input.id());
  return Response::json(save_result_json(save_if_opted_in(input.service, input.id())));
}

Response get_hand_off(const RouteInput& input) {
  const SessionFamily family = input.service.history()->family(input.id(), kForFacts);
  return Response::json(resumption_json(resume_session(
      input.service, family, input.service.root_at(family.session.summary.about.cwd.value_or("")),
      input.parameters)));
}

}  // namespace

/// The router has checked each POST's body against http/openapi.json before its handler runs.
std::vector<Route> routes() {
  return {
      {"GET", "/api/v1/sessions/{id}/checkpoint", get_checkpoint},
      {"POST", "/api/v1/sessions/{id}/checkpoint", post_checkpoint},
      {"POST", "/api/v1/sessions/{id}/turn-end", post_turn_end},
      {"GET", "/api/v1/sessions/{id}/hand-off", get_hand_off},
  };
}

}  // namespace wi::checkpoints
