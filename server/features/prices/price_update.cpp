#include "features/prices/price_update.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>
#include <system_error>

#include "app/common_json.h"
#include "base/limits.h"
#include "base/process/platform.h"
#include "base/process/subprocess.h"
#include "config/money_settings.h"
#include "config/price_table.h"
#include "features/prices/models_dev.h"
#include "features/prices/price_list.h"
#include "session/model_names.h"

namespace wi::prices {
namespace {

/// No maker has moved a price this far at once, but a table that mistakes its unit does.
constexpr double kMaxPlausibleFactor = 50;

Error not_updated(std::string code, std::string_view source, std::string_view problem) {
  return {ErrorKind::Failed, std::move(code),
          fmt::format("No price was changed, since {} cannot be used: {}.", without_credentials(source),
                      problem)};
}

std::string read_table_file(const Path& file, std::string_view source) {
  try {
    const InputFile input(file);
    if (input.status().size > limits::kPriceTableBytes) {
      throw not_updated("bad-price-table", source,
                        fmt::format("it is larger than {} MiB", limits::kPriceTableBytes / limits::kMiB));
    }
    return input.read_at(0, limits::kPriceTableBytes);
  } catch (const std::system_error& error) {
    throw not_updated("download-failed", source, error.code().message());
  }
}

std::string fetch(const std::string& source) {
  constexpr std::chrono::seconds kLongestDownload(60);
  if (!is_http_url(source)) return read_table_file(platform::absolute_path(source), source);
  const TemporaryFolder folder;
  const Path file = folder.path() / "table.json";
  create_private_file(file, "");  // Some releases of curl make no file for an empty answer.
  const Subprocess download{{"curl", "--disable", "--silent", "--show-error", "--fail", "--globoff",
                             "--location", "--proto", "=http,https", "--proto-redir", "=http,https",
                             "--max-filesize", std::to_string(limits::kPriceTableBytes), "--output",
                             file.string(), "--url", source}};
  if (const std::optional<std::string> error = download.run(kLongestDownload, Subprocess::IfSlow::Kill))
    throw not_updated("download-failed", source, error->substr(0, error->find_last_not_of(". \n") + 1));
  return read_table_file(file, source);
}

bool is_close(double one, double other) {
  return std::abs(one - other) <= 0.01 * std::max(one, other);
}

/// Tables round differently, so rates within a hundredth of each other are the same.
bool agrees(const PublishedRates& published, const Rates& known) {
  return is_close(published.input, known.input) && is_close(published.output, known.output) &&
         is_close(published.cache_read.value_or(known.cache_read), known.cache_read) &&
         is_close(published.cache_write.value_or(known.cache_write), known.cache_write);
}

bool is_unchanged(const PublishedPrice& published, const ListedPrice& known) {
  // Tables differ in whether they give the rates of peak hours or of the others.
  const auto peak = std::ranges::find(known.multipliers, RateMode::Peak, &RateMultiplier::mode);
  const Rates& base = known.rules.front().rates;
  if (peak != known.multipliers.end() && agrees(published.rates, base.times(peak->factor))) return true;
  return agrees(published.rates, base) && std::ranges::all_of(published.tiers, [&](const auto& tier) {
           return std::ranges::any_of(known.rules,
                                      [&](const PriceRule& rule) { return agrees(tier.second, rule.rates); });
         });
}

bool is_plausible(const PublishedRates& published, const Rates& known) {
  const auto is_near = [](double now, double before) {
    return before == 0 || (now <= before * kMaxPlausibleFactor && now >= before / kMaxPlausibleFactor);
  };
  return is_near(published.input, known.input) && is_near(published.output, known.output);
}

/// A cache rate that the table leaves out keeps the share of the input's rate that it has in `like`.
Rates complete(const PublishedRates& published, const Rates& like,
               std::optional<double> hour_cache_write_factor) {
  const Rates scaled = like.times(published.input / like.input);
  const double cache_write = published.cache_write.value_or(scaled.cache_write);
  return {published.input, published.output, published.cache_read.value_or(scaled.cache_read), cache_write,
          hour_cache_write_factor ? published.input * *hour_cache_write_factor : cache_write};
}

std::vector<PriceRule> rules_of(const PublishedPrice& published, const std::optional<Rates>& before,
                                Time now) {
  const Rates like = before && before->input > 0 ? *before : Rates{1, 1, 1, 1, 1};
  const Rates base = complete(published.rates, like, published.hour_cache_write_factor);
  std::vector<PriceRule> rules{{.rates = base, .from = now}};
  for (const auto& [above, rates] : published.tiers)
    rules.push_back(
        {.rates = complete(rates, base, published.hour_cache_write_factor), .from = now, .above = above});
  return rules;
}

/// Returns a pricer that knows the list prices alone, since a user's own say nothing about what has changed.
Pricer list_pricer(Prices prices) {
  std::erase_if(prices.layers, [](const Prices::Layer& layer) {
    return layer.origin == PriceOrigin::Config || layer.origin == PriceOrigin::Entered;
  });
  return Pricer(std::make_shared<const Prices>(std::move(prices)));
}

bool is_alias(const std::string& model, const Prices& prices) {
  return std::ranges::any_of(prices.adjustments.aliases,
                             [&](const ModelAlias& alias) { return matches_model(alias.patterns, model); });
}

void add_changes(const std::map<std::string, PublishedPrice>& published_prices, const Prices& known_prices,
                 PriceTable& stored, PriceUpdate& update) {
  Pricer pricer = list_pricer(known_prices);
  for (const auto& [model, published] : published_prices) {
    const std::optional<ListedPrice> known = price_at(pricer, model, update.updated_at);
    if (is_alias(model, known_prices) || (known && is_unchanged(published, *known))) {
      ++update.unchanged_count;
      continue;
    }
    const std::optional<Rates> before = known ? std::optional(known->rules.front().rates) : std::nullopt;
    if (before && !is_plausible(published.rates, *before)) {
      update.warnings.push_back(
          {"implausible-price",
           fmt::format("The table's price for {} is over {} times off the known one, and was not taken.",
                       model, kMaxPlausibleFactor)});
      continue;
    }
    const std::vector<PriceRule> rules = rules_of(published, before, update.updated_at);
    const ModelPrice empty{.patterns = {model}};
    auto row = std::ranges::find(stored, empty.patterns, &ModelPrice::patterns);
    if (row == stored.end()) row = stored.insert(row, empty);
    row->rules.insert(row->rules.end(), rules.begin(), rules.end());
    update.changes.push_back({model, before, rules.front().rates});
  }
}

}  // namespace

PriceUpdate update_prices(Service& service, const std::string& source) {
  std::map<std::string, PublishedPrice> published;
  try {
    published = parse_models_dev(fetch(source));
  } catch (const std::invalid_argument& problem) {
    throw not_updated("bad-price-table", source, problem.what());
  }

  PriceUpdate update;
  StoredPrices::edit(StoredPrices::downloaded_file(service.state_folder()), [&](StoredPrices& stored) {
    update = {.source = without_credentials(source), .updated_at = stored.updated_at};
    stored.source = update.source;
    add_changes(published, *service.prices(), stored.table, update);
    if (std::ssize(update.warnings) > update.unchanged_count + std::ssize(update.changes))
      throw not_updated("bad-price-table", source, "most of its prices are far from the known ones");
  });
  return update;
}

Json price_update_json(const PriceUpdate& update) {
  const auto change_json = [](const PriceUpdate::Change& change) {
    return Json::object({{"model", change.model},
                         {"before", change.before ? rates_json(*change.before) : Json(nullptr)},
                         {"after", rates_json(change.after)}});
  };
  return Json::object({{"source", update.source},
                       {"updatedAt", update.updated_at},
                       {"changes", Json::array(update.changes, change_json)},
                       {"unchangedCount", update.unchanged_count},
                       {"warnings", Json::array(update.warnings, warning_json)}});
}

}  // namespace wi::prices
