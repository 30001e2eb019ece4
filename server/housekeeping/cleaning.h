#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "housekeeping/household.h"
#include "housekeeping/inventory.h"
#include "housekeeping/report.h"

namespace wi::housekeeping {

/// A category that can be cleaned.
struct Chore {
  Category category;
  std::size_t keep_days;  ///< What has changed within so many days stays.
  bool uses_trash;
};

constexpr std::array kChores{
    Chore{Category::Cache, 0, false},     Chore{Category::Logs, 7, false}, Chore{Category::Crashes, 0, false},
    Chore{Category::Artifacts, 30, true}, Chore{Category::Stale, 0, true},
};

/// What `chore` would remove of one agent's, but for attachments, which take reading every log. What is held
/// back goes into `report`.
std::vector<Parcel> find_litter(const Household& household, const Inventory& inventory, const Chore& chore,
                                Report& report);

/// With no `agent`, every agent's. Cleaning artifacts also takes the attachments that no log names.
Report clean(const Household& household, const Chore& chore, std::string_view agent, const Consent& consent);

}  // namespace wi::housekeeping
