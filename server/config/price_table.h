#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "config/field.h"
#include "session/cost.h"

namespace wi {

/// The content of config/prices.json, which is built into the program.
struct BuiltInPrices {
  std::string source;
  std::string version;
  std::string date;
  PriceTable table;
  /// The rows of config/windows.json come first, and then the windows in prices.json.
  WindowTable windows;
};

const BuiltInPrices& built_in_prices();

/// Reads the `prices` setting. Exact names come first in the table, and then patterns from the longest down.
PriceTable read_price_overrides(const ConfigField& field);
/// Reads the `contextWindows` setting. Exact names come first, and then patterns from the longest down.
WindowTable read_window_overrides(const ConfigField& field);

/// Returns the model's context window from the settings or else the built-in table, or nothing if neither has
/// it.
std::optional<std::int64_t> default_context_window(const Settings& settings, const std::string& model);

/// `settings` must outlive the result.
Pricer pricer_for(const Settings& settings);

}  // namespace wi
