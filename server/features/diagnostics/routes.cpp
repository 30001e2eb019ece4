#include "features/diagnostics/doctor.h"
#include "features/diagnostics/feature.h"
#include "features/diagnostics/health.h"

namespace wi::diagnostics {
namespace {

Response get_health(const RouteInput& input) {
  return Response::json(health_json(input.service, input.port));
}

Response get_doctor(const RouteInput& input) {
  return Response::json(doctor_json(examine(input.service)));
}

Response get_indexing(const RouteInput& input) {
  return Response::json(indexing_json(input.service));
}

}  // namespace

std::vector<Route> routes() {
  return {
      {"GET", "/api/v1/health", get_health},
      {"GET", "/api/v1/doctor", get_doctor, MemoryUse::Large},
      {"GET", "/api/v1/indexing", get_indexing},
  };
}

}  // namespace wi::diagnostics
