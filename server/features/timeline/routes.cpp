#include "app/session_lookup.h"
#include "features/timeline/feature.h"
#include "features/timeline/timeline.h"

namespace wi::timeline {
namespace {

Response get_timeline(const RouteInput& input) {
  const SessionFamily family = input.service.history()->family(input.id(), kForTimeline);
  require_readable(family.session);
  const Timeline timeline = make_timeline(family, entry_parameter(input.parameters, family.session.summary));
  return Response::json(timeline_json(timeline, input.parameters.count("longest", SIZE_MAX)));
}

}  // namespace

std::vector<Route> routes() {
  return {{"GET", "/api/v1/sessions/{id}/timeline", get_timeline}};
}

}  // namespace wi::timeline
