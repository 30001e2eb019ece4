#pragma once

#include <string>

#include "config/field.h"
#include "session/prices.h"

namespace wi {

/// config/prices.json, which is built into the program.
struct BuiltInPrices {
  std::string source;
  std::string version;
  std::string date;
  PriceTable table;
};

const BuiltInPrices& built_in_prices();

/// The `prices` setting. Exact names come first, and then the longer patterns.
PriceTable read_price_overrides(const Field& field);

}  // namespace wi
