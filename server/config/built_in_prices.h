#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "config/settings.h"

namespace wi {

/// The content of prices.json, price-adjustments.json and windows.json in config/, which are built into the
/// program.
struct BuiltInPrices {
  struct Source {
    std::string name;
    std::string version;
    std::string date;
  };

  std::vector<Source> sources;  ///< The newest is the last.
  Time made_at = 0;             ///< This is the newest source's date.
  PriceTable table;
  /// These prices are kept by hand, where the sources are wrong or silent. They come before `table`.
  PriceTable corrections;
  PriceAdjustments adjustments;
  /// The rows of windows.json come first, and then the windows in prices.json.
  WindowTable windows;
};

const BuiltInPrices& built_in_prices();

/// Returns the model's context window from the settings or else the built-in table, or nothing if neither has
/// it.
std::optional<std::int64_t> default_context_window(const Settings& settings, const std::string& model);

}  // namespace wi
