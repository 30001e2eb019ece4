#include "features/prices/feature.h"
#include "features/prices/price_list.h"
#include "features/prices/price_update.h"

namespace wi::prices {
namespace {

Response get_prices(const RouteInput& input) {
  return Response::json(price_list_json(list_prices(input.service, input.parameters)));
}

Response post_set(const RouteInput& input) {
  return Response::json(price_list_json(set_price(input.service, input.parameters)));
}

Response post_unset(const RouteInput& input) {
  return Response::json(price_list_json(unset_price(input.service, input.parameters)));
}

/// A request must never choose what the server fetches or reads, so the source is always the configured one.
Response post_update(const RouteInput& input) {
  const std::string source = input.service.config()->settings.prices_url;
  return Response::json(price_update_json(update_prices(input.service, source)));
}

}  // namespace

std::vector<Route> routes() {
  return {
      {"GET", "/api/v1/prices", get_prices},
      {"POST", "/api/v1/prices/set", post_set},
      {"POST", "/api/v1/prices/unset", post_unset},
      {"POST", "/api/v1/prices/update", post_update, MemoryUse::Large},
  };
}

}  // namespace wi::prices
