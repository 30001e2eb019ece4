#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/service.h"
#include "base/json.h"

namespace wi::prices {

struct PriceUpdate {
  struct Change {
    std::string model;
    std::optional<Rates> before;  ///< It is unset if the model had no price.
    Rates after;
  };

  std::string source;
  Time updated_at = 0;
  std::vector<Change> changes;
  std::int64_t unchanged_count = 0;
  std::vector<Warning> warnings;
};

/// Reads the table at `source`, which is a URL or a path, and stores the prices that differ. A changed price
/// holds from now on. Throws `download-failed` or `bad-price-table`, and then changes nothing.
PriceUpdate update_prices(Service& service, const std::string& source);

Json price_update_json(const PriceUpdate& update);

}  // namespace wi::prices
