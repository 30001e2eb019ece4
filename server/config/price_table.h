#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "config/field.h"
#include "session/prices.h"

/// These functions read and write prices in the syntax of the config file, which every price file shares.
namespace wi {

/// No rate may be higher than this many dollars for a million tokens.
constexpr double kMaxRate = 1e6;

/// Reads a date, which stands for its start in UTC, or a timestamp.
Time read_date(const ConfigField& field);
DailyHours read_hours(const ConfigField& field);
/// Reads one price, or a list of them.
std::vector<PriceRule> read_price_rules(const ConfigField& field);
/// Reads prices by model. Exact names come first in the table, and then patterns from the longest down.
PriceTable read_price_overrides(const ConfigField& field);
/// Reads the `contextWindows` setting. Exact names come first, and then patterns from the longest down.
WindowTable read_window_overrides(const ConfigField& field);

Json rates_json(const Rates& rates);
/// Returns the rates with `from`, `until`, `hours` and `above`.
Json price_rule_json(const PriceRule& rule);
/// Returns what `read_price_overrides` reads.
Json price_table_json(const PriceTable& table);

/// Returns the address of a price table as it may be shown and stored: without a password or a query.
std::string without_credentials(std::string_view url);

}  // namespace wi
