#include "features/findings/feature.h"
#include "features/findings/report.h"

namespace wi::findings {
namespace {

Response get_of_session(const RouteInput& input) {
  const Page page = input.parameters.page();
  const SessionFamily family = input.service.history()->family(input.id(), kForFindings);
  return Response::json(findings_json(report_session(input.service, family), page));
}

Response get_of_all(const RouteInput& input) {
  const Page page = input.parameters.page();
  return Response::json(findings_json(report_all(input.service, input.parameters), page));
}

}  // namespace

std::vector<Route> routes() {
  return {
      {"GET", "/api/v1/sessions/{id}/findings", get_of_session},
      {"GET", "/api/v1/findings", get_of_all, MemoryUse::Large},
  };
}

}  // namespace wi::findings
