#include "features/resume/feature.h"
#include "features/resume/resume.h"

namespace wi::resume {
namespace {

Response get_resume(const RouteInput& input) {
  return Response::json(options_json(find_options(input.service, input.id())));
}

}  // namespace

std::vector<Route> routes() {
  return {{"GET", "/api/v1/sessions/{id}/resume", get_resume}};
}

}  // namespace wi::resume
