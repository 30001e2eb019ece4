#include "features/limits/feature.h"
#include "features/limits/report.h"

namespace wi::plan_limits {
namespace {

Response get_limits(const RouteInput& input) {
  return Response::json(limits_report_json(report_limits(input.service, input.parameters)));
}

}  // namespace

std::vector<Route> routes() {
  return {{"GET", "/api/v1/limits", get_limits, MemoryUse::Large}};
}

}  // namespace wi::plan_limits
