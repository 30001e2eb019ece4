#pragma once

#include <string>
#include <vector>

#include "config/field.h"

/// These functions read the config file's keys `budgets`, `currency` and `pricesUrl`.
namespace wi {

std::vector<Budget> read_budgets(const ConfigField& field);
Currency read_currency(const ConfigField& field);
/// Returns a URL as it is, and anything else as an absolute path.
std::string read_prices_url(const ConfigField& field);

bool is_http_url(std::string_view text);

}  // namespace wi
