#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

/// Reads the makers' list prices out of models.dev's api.json.
namespace wi::prices {

/// The table leaves out the cache rates of many models that have them.
struct PublishedRates {
  double input = 0;
  double output = 0;
  std::optional<double> cache_read;
  std::optional<double> cache_write;
};

struct PublishedPrice {
  PublishedRates rates;
  /// The key is the size of prompt above which the rates apply.
  std::map<std::int64_t, PublishedRates> tiers;
  /// The table gives no rate for a one-hour cache, which costs this multiple of the input where it exists.
  std::optional<double> hour_cache_write_factor;
};

/// Returns the prices by the model's name in lower case. Throws std::invalid_argument, whose message is a
/// clause that says what is wrong with the table.
std::map<std::string, PublishedPrice> parse_models_dev(std::string_view text);

}  // namespace wi::prices
