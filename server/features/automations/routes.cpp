#include "features/automations/automations.h"
#include "features/automations/feature.h"

namespace wi::automations {
namespace {

Response get_automations(const RouteInput& input) {
  return Response::json(automations_json(list_automations(input.service)));
}

}  // namespace

std::vector<Route> routes() {
  return {
      {"GET", "/api/v1/automations", get_automations},
  };
}

}  // namespace wi::automations
