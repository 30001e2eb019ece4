#include "features/prices/models_dev.h"

#include <fmt/format.h>

#include <array>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "base/json.h"
#include "base/limits.h"
#include "base/text/text.h"
#include "config/price_table.h"

namespace wi::prices {
namespace {

using Value = nlohmann::json;

/// The other providers resell. A maker that resells too, as Alibaba does, comes after those whose models it
/// has.
constexpr auto kMakers =
    std::to_array<std::string_view>({"anthropic", "openai", "deepseek", "google", "xai", "moonshotai", "zai",
                                     "zhipuai", "xiaomi", "minimax", "mistral", "alibaba"});

const Value& member_of(const Value& object, std::string_view key) {
  static const Value missing;
  const auto found = object.find(key);
  return found != object.end() ? *found : missing;
}

std::optional<double> rate_in(const Value& cost, std::string_view key, std::string_view model) {
  const Value& rate = member_of(cost, key);
  if (rate.is_null()) return std::nullopt;
  if (rate.is_number() && rate >= 0 && rate <= kMaxRate) return rate.get<double>();
  throw std::invalid_argument(
      fmt::format(R"(its "{}" rate for {} is {})", key, model, excerpt(rate.dump(), 40)));
}

/// Returns nothing for a model that is not billed by tokens, or that is listed as free because a plan covers
/// it.
std::optional<PublishedRates> rates_in(const Value& cost, std::string_view model) {
  const std::optional<double> input = rate_in(cost, "input", model);
  const std::optional<double> output = rate_in(cost, "output", model);
  if (input.value_or(0) == 0 || !output) return std::nullopt;
  // The table writes 0 where a maker has no such rate.
  const auto cache_rate = [&](std::string_view key) {
    const std::optional<double> rate = rate_in(cost, key, model);
    return rate == 0.0 ? std::nullopt : rate;
  };
  return PublishedRates{*input, *output, cache_rate("cache_read"), cache_rate("cache_write")};
}

std::map<std::int64_t, PublishedRates> tiers_in(const Value& cost, std::string_view model) {
  std::map<std::int64_t, PublishedRates> tiers;
  for (const Value& tier : member_of(cost, "tiers")) {
    const Value& size = member_of(member_of(tier, "tier"), "size");
    const std::optional<PublishedRates> rates = rates_in(tier, model);
    if (rates && size.is_number_unsigned() && size <= INT32_MAX) tiers[size.get<std::int64_t>()] = *rates;
  }
  // This older field is also written for tiers of other sizes, so it counts only where there is no list.
  const std::optional<PublishedRates> over_200k = rates_in(member_of(cost, "context_over_200k"), model);
  if (tiers.empty() && over_200k) tiers[200'000] = *over_200k;
  return tiers;
}

/// A name with a wildcard in it would give its price to other models too.
bool is_plain_model_name(const std::string& name) {
  constexpr std::size_t kMaxBytes = 200;
  return !name.empty() && name.size() <= kMaxBytes &&
         name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.-_:@") == std::string::npos;
}

}  // namespace

std::map<std::string, PublishedPrice> parse_models_dev(std::string_view text) {
  if (trim(text).empty()) throw std::invalid_argument("it is empty");
  if (nests_deeper_than(text, limits::kJsonDepth)) throw std::invalid_argument("it nests too deeply");
  const Value root = Value::parse(text, nullptr, /*allow_exceptions=*/false);
  if (root.is_discarded()) throw std::invalid_argument("it is not JSON, or it is cut off");

  std::map<std::string, PublishedPrice> prices;
  for (const std::string_view maker : kMakers) {
    const Value& models = member_of(member_of(root, maker), "models");
    if (!models.is_object()) continue;
    for (const auto& [id, model] : models.items()) {
      const std::string name = ascii_lowercase(id);
      const Value& cost = member_of(model, "cost");
      const std::optional<PublishedRates> rates =
          is_plain_model_name(name) ? rates_in(cost, name) : std::nullopt;
      if (!rates) continue;
      prices.try_emplace(name, PublishedPrice{*rates, tiers_in(cost, name),
                                              maker == "anthropic" ? std::optional(2.0) : std::nullopt});
    }
  }
  if (prices.empty())
    throw std::invalid_argument("it has no maker's prices in the format of models.dev's api.json");
  return prices;
}

}  // namespace wi::prices
