#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "features/storage/agent_storage.h"
#include "features/storage/inventory.h"
#include "features/storage/report.h"

namespace wi::storage {

/// A category that can be cleaned.
struct CleanRule {
  StorageCategory category;
  std::size_t keep_days;  ///< What has changed within so many days stays.
  bool uses_trash;
};

constexpr std::array kCleanRules{
    CleanRule{StorageCategory::Cache, 0, false},   CleanRule{StorageCategory::Logs, 7, false},
    CleanRule{StorageCategory::Crashes, 0, false}, CleanRule{StorageCategory::Artifacts, 30, true},
    CleanRule{StorageCategory::Stale, 0, true},
};

/// What `chore` would remove of one agent's, but for attachments, which take reading every log. What is held
/// back goes into `report`.
std::vector<SessionFiles> find_litter(const StorageContext& context, const Inventory& inventory,
                                      const CleanRule& chore, OperationReport& report);

/// With no `agent`, every agent's. Cleaning artifacts also takes the attachments that no log names.
OperationReport clean(const StorageContext& context, const CleanRule& chore, std::string_view agent,
                      const Consent& consent);

}  // namespace wi::storage
