#include "features/search/feature.h"
#include "features/search/search.h"

namespace wi::search {
namespace {

Response get_search(const RouteInput& input) {
  return Response::json(search_json(search_sessions(input.service, input.parameters)));
}

}  // namespace

std::vector<Route> routes() {
  return {
      {"GET", "/api/v1/search", get_search, MemoryUse::Large},
  };
}

}  // namespace wi::search
