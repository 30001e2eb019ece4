#pragma once

#include <array>
#include <cstddef>
#include <string_view>
#include <vector>

#include "features/storage/agent_storage.h"
#include "features/storage/inventory.h"
#include "features/storage/report.h"

namespace wi::storage {

/// How one category of files is cleaned.
struct CleanRule {
  StorageCategory category;
  std::size_t keep_days;  ///< A file that changed within this many days is kept.
  bool uses_trash;
};

constexpr std::array kCleanRules{
    CleanRule{StorageCategory::Cache, 0, false},   CleanRule{StorageCategory::DiagnosticLogs, 7, false},
    CleanRule{StorageCategory::Crashes, 0, false}, CleanRule{StorageCategory::Artifacts, 30, true},
    CleanRule{StorageCategory::Stale, 0, true},
};

/// Returns what `rule` would remove from one agent, and adds what must be skipped to `report`. Attachments
/// are left out, because finding the unused ones means reading every log.
std::vector<SessionFiles> find_cleanable(const StorageContext& context, const Inventory& inventory,
                                         const CleanRule& rule, OperationReport& report);

/// Cleans one category for `agent`, or for every agent if `agent` is empty. Cleaning artifacts also removes
/// the attachments that no log names.
OperationReport clean(const StorageContext& context, const CleanRule& rule, std::string_view agent,
                      const Confirmation& confirmation);

}  // namespace wi::storage
