#include "config/price_book.h"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <system_error>

#include "base/calendar.h"
#include "base/fs/atomic_write.h"
#include "base/hash.h"
#include "base/limits.h"
#include "config/built_in_prices.h"
#include "config/price_table.h"

namespace wi {
namespace {

constexpr int kStoredPricesFormat = 1;

Error bad_price_file(const Path& file, std::string_view problem) {
  return {ErrorKind::Failed, "bad-price-file",
          fmt::format("{} cannot be used: {}. Move it away to start afresh.", file.string(), problem)};
}

std::optional<std::string> read_price_file(const Path& file) {
  if (!status_of(file)) return std::nullopt;
  try {
    return InputFile(file).read_at(0, limits::kEditedFileBytes);
  } catch (const std::system_error& error) {
    throw bad_price_file(file, error.code().message());
  }
}

StoredPrices parse_stored_prices(const std::optional<std::string>& text, const Path& file) {
  if (!text) return {};
  if (nests_deeper_than(*text, limits::kJsonDepth)) throw bad_price_file(file, "it is damaged");
  try {
    const nlohmann::json root = nlohmann::json::parse(*text);
    if (root.at("format") != kStoredPricesFormat) throw bad_price_file(file, "a later release wrote it");
    StoredPrices stored{read_price_overrides({file, "prices", root.at("prices")}), root.at("updatedAt"),
                        root.at("source")};
    for (ModelPrice& price : stored.table) price.source = stored.source;
    return stored;
  } catch (const nlohmann::json::exception&) {
    throw bad_price_file(file, "it is damaged");
  } catch (const Error& error) {
    if (error.code() != "bad-config") throw;
    throw bad_price_file(file, "a price in it is damaged");
  }
}

/// A download tells the rates of its own day. A built-in table that was made later knows better from then on.
PriceTable until_built_in_table(PriceTable downloaded) {
  const Time made_at = built_in_prices().made_at;
  for (ModelPrice& price : downloaded) {
    for (PriceRule& rule : price.rules) {
      if (rule.from < made_at) rule.until = made_at;
    }
  }
  return downloaded;
}

/// For a model that no other table has, the first rates ever seen also stand for the time before.
PriceTable extended_into_past(PriceTable downloaded) {
  for (ModelPrice& price : downloaded) {
    const std::optional<Time> first = price.rules.front().from;
    for (PriceRule& rule : price.rules) {
      if (rule.from == first) rule.from.reset();
    }
  }
  return downloaded;
}

}  // namespace

void StoredPrices::edit(const Path& file, const std::function<void(StoredPrices&)>& change) {
  constexpr int kMaxAttempts = 5;
  create_private_folder(file.parent_path());
  for (int attempt = 0; attempt < kMaxAttempts; ++attempt) {
    const std::optional<std::string> before = read_price_file(file);
    StoredPrices stored = parse_stored_prices(before, file);
    stored.updated_at = milliseconds_now();
    change(stored);
    const Json after = Json::object({{"format", kStoredPricesFormat},
                                     {"updatedAt", stored.updated_at},
                                     {"source", stored.source},
                                     {"prices", price_table_json(stored.table)}});
    if (after.text().size() >= limits::kEditedFileBytes)
      throw bad_price_file(file, "it would grow too large");
    const FileChange edit{file.filename(), before, after.text() + '\n'};
    if (edit.apply_at(DirEntryHandle::make(file.parent_path(), edit.name))) return;
  }
  throw Error(ErrorKind::Busy, "prices-busy", "Another command is changing the prices. Try again.");
}

PriceBook PriceBook::load(const Settings& settings, const std::optional<Path>& state_folder) {
  PriceBook book;
  std::string content = settings_json(settings, 0).text();
  const auto read = [&](Path (*file_in)(const Path&)) -> StoredPrices {
    if (!state_folder) return {};
    try {
      const std::optional<std::string> text = read_price_file(file_in(*state_folder));
      content += text.value_or("");
      return parse_stored_prices(text, file_in(*state_folder));
    } catch (const Error& error) {
      book.warnings.push_back({error.code(), error.what()});
      return {};
    }
  };
  const StoredPrices entered = read(StoredPrices::entered_file);
  const StoredPrices downloaded = read(StoredPrices::downloaded_file);

  const BuiltInPrices& built_in = built_in_prices();
  book.layers = {{PriceOrigin::Config, settings.prices},
                 {PriceOrigin::Entered, entered.table},
                 {PriceOrigin::Downloaded, until_built_in_table(downloaded.table)},
                 {PriceOrigin::BuiltIn, built_in.corrections},
                 {PriceOrigin::BuiltIn, built_in.table},
                 {PriceOrigin::Downloaded, extended_into_past(downloaded.table)}};
  book.adjustments = built_in.adjustments;
  book.downloaded_at = downloaded.updated_at;
  book.downloaded_from = downloaded.source;
  book.currency = settings.currency;
  book.revision = std::to_string(quick_hash(content));
  return book;
}

std::int64_t PriceBook::age_in_days() const {
  const std::chrono::milliseconds age(milliseconds_now() -
                                      std::max(built_in_prices().made_at, downloaded_at));
  return std::max<std::int64_t>(0, age / std::chrono::days(1));
}

Json price_source_json(const PriceBook& prices) {
  const auto source_json = [](const BuiltInPrices::Source& source) {
    return Json::object({{"source", source.name}, {"version", source.version}, {"date", source.date}});
  };
  const std::vector<BuiltInPrices::Source>& sources = built_in_prices().sources;
  return source_json(sources.back())
      .with({{"sources", Json::array(sources, source_json)},
             {"downloadedAt", prices.downloaded_at == 0 ? Json(nullptr) : Json(prices.downloaded_at)},
             {"downloadedFrom", text_or_null(prices.downloaded_from)},
             {"ageDays", prices.age_in_days()},
             {"lastYearOfHolidays", prices.adjustments.peak_hours.last_year_of_holidays}});
}

}  // namespace wi
