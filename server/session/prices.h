#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "session/event.h"

/// This header describes price lists. pricer.h applies them to calls, and config/ reads them from files.
namespace wi {

/// An amount in US dollars, by what it paid for.
struct CostParts {
  double input = 0;
  double cache_read = 0;
  double cache_write = 0;
  double output = 0;
  double web_search = 0;

  double total() const { return input + cache_read + cache_write + output + web_search; }
  void add(const CostParts& other);
};

/// Prices in US dollars for a million tokens.
struct Rates {
  double input = 0;
  double output = 0;
  double cache_read = 0;
  double cache_write = 0;
  double cache_write_1h = 0;

  /// `hour_cache_writes` are a part of the cache writes in `tokens`.
  CostParts cost_of(const Tokens& tokens, std::int64_t hour_cache_writes = 0) const;
  Rates times(double factor) const;
  auto operator<=>(const Rates&) const = default;
};

/// A part of each day, in minutes after midnight UTC. It runs past midnight if it ends before it starts.
struct DailyHours {
  int start = 0;
  int end = 0;

  bool contains(Time time) const;
  bool operator==(const DailyHours&) const = default;
};

/// Gives the rates that apply when all of its conditions hold.
struct PriceRule {
  Rates rates;
  std::optional<Time> from;
  std::optional<DailyHours> hours;
  /// The rule applies, to the whole call, if the prompt has more tokens than this.
  std::optional<std::int64_t> above;
  std::optional<Time> until;  ///< The rule no longer applies at this time.

  bool operator==(const PriceRule&) const = default;
};

struct ModelPrice {
  /// Each pattern is a name or a glob, in lower case. In the built-in table, the first is the model's usual
  /// name.
  std::vector<std::string> patterns;
  std::vector<PriceRule> rules;  ///< The last rule that applies wins.
  std::string source;            ///< It says where the figures are from.

  const PriceRule* rule_at(Time time, std::int64_t prompt_tokens) const;
  bool operator==(const ModelPrice&) const = default;
};

using PriceTable = std::vector<ModelPrice>;

enum class PriceOrigin : std::uint8_t {
  Config,
  Entered,  ///< The user gave the price on the page, or with `prices set`.
  Downloaded,
  BuiltIn,
  Log,  ///< The price is worked out from the cost that the agent logged.
};

std::string_view origin_name(PriceOrigin origin);
std::string_view mode_name(RateMode mode);

/// Says that some names stand for another model, from a time on.
struct ModelAlias {
  std::vector<std::string> patterns;
  std::string model;
  Time from = 0;
};

/// Multiplies all rates of some models in one mode.
struct RateMultiplier {
  RateMode mode = RateMode::Fast;
  std::vector<std::string> patterns;
  double factor = 1;
  bool is_assumed = false;  ///< True if the maker has published no figure for these models.
};

struct WebSearchFee {
  std::vector<std::string> patterns;
  double dollars = 0;
};

/// Says when `RateMode::Peak` holds.
struct PeakHours {
  enum class Verdict : std::uint8_t { OffPeak, Peak, PeakUnlessHoliday };

  Time from = 0;
  std::vector<DailyHours> hours;
  Time workdays_only_from = 0;
  std::chrono::hours utc_offset{};  ///< Weekends and holidays go by the maker's calendar.
  std::set<std::chrono::sys_days> holidays;
  int last_year_of_holidays = 0;

  Verdict at(Time time) const;
};

/// What changes a price besides the tables. In each list, the first row that fits is used.
struct PriceAdjustments {
  std::vector<ModelAlias> aliases;
  std::vector<RateMultiplier> multipliers;
  std::vector<WebSearchFee> web_search_fees;
  PeakHours peak_hours;
};

/// All the prices in force.
struct Prices {
  struct Layer {
    PriceOrigin origin = PriceOrigin::BuiltIn;
    PriceTable table;
  };

  /// A call gets its price from the first layer that has one for its model, time and size.
  std::vector<Layer> layers;
  PriceAdjustments adjustments;
};

}  // namespace wi
