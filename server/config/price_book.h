#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/error.h"
#include "config/settings.h"

namespace wi {

/// One of the two files of prices in the state folder. docs/stored-formats.md#prices gives their format.
struct StoredPrices {
  PriceTable table;
  Time updated_at = 0;  ///< It is 0 if there is no file.
  std::string source;

  static Path entered_file(const Path& state_folder) { return state_folder / "entered-prices.json"; }
  static Path downloaded_file(const Path& state_folder) { return state_folder / "downloaded-prices.json"; }

  /// Lets `change` alter what `file` holds, and saves that atomically. Throws `bad-price-file` if the file is
  /// damaged, and then leaves it as it is.
  static void edit(const Path& file, const std::function<void(StoredPrices&)>& change);
};

/// The prices in force, from the config file, the state folder and the built-in table.
struct PriceBook : Prices {
  Time downloaded_at = 0;  ///< It is 0 unless `prices update` has been run.
  std::string downloaded_from;
  Currency currency;
  /// A damaged file in the state folder is left out, and gives a warning.
  std::vector<Warning> warnings;
  /// It differs whenever an amount could be shown differently.
  std::string revision;

  /// Without a state folder, no stored prices are read.
  static PriceBook load(const Settings& settings, const std::optional<Path>& state_folder);

  /// Returns the number of days since the built-in table was made, or since the last download if that is
  /// later.
  std::int64_t age_in_days() const;
};

/// Says where the table is from and how old it is.
Json price_source_json(const PriceBook& prices);

}  // namespace wi
