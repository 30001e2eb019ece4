#pragma once

#include <string>

#include "config/field.h"
#include "session/cost.h"

namespace wi {

/// config/prices.json, which is built into the program.
struct BuiltInPrices {
  std::string source;
  std::string version;
  std::string date;
  PriceTable table;
  WindowTable windows;  ///< Those of config/windows.json, and then the makers' own.
};

const BuiltInPrices& built_in_prices();

/// The `prices` setting. Exact names come first, and then the longer patterns.
PriceTable read_price_overrides(const ConfigField& field);
/// The `contextWindows` setting, in the same order.
WindowTable read_window_overrides(const ConfigField& field);

std::optional<std::int64_t> default_context_window(const Settings& settings, const std::string& model);

/// `settings` must outlive it.
Pricer pricer_for(const Settings& settings);

}  // namespace wi
