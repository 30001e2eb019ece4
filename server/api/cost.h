#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "api/family_cost.h"
#include "api/parameters.h"
#include "api/service.h"
#include "base/json.h"

namespace wi::api {

constexpr Wanted kForCost{.calls = true};

/// Why the cache broke, as far as the log shows. Perhaps nothing.
std::vector<std::string_view> causes_of(const CacheBreak& found);

Json bill_json(const Bill& bill);

/// The lists of entries and of cache breaks each hold at most `limit`.
Json cost_json(const SessionFamily& family, const FamilyCost& cost, std::size_t limit);
/// Takes `limit`.
Json read_cost(Service& service, const std::string& id, const Parameters& parameters);
Json calls_json(const Session& session, const Settings& settings, Page page);

}  // namespace wi::api
