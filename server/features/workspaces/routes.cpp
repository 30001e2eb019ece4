#include "features/workspaces/feature.h"
#include "features/workspaces/workspaces.h"

namespace wi::workspaces {
namespace {

Response get_workspaces(const RouteInput& input) {
  return Response::json(workspaces_json(list_workspaces(input.service, input.parameters)));
}

}  // namespace

std::vector<Route> routes() {
  return {
      {"GET", "/api/v1/workspaces", get_workspaces, MemoryUse::Large},
  };
}

}  // namespace wi::workspaces
