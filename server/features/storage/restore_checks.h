#pragma once

#include "features/storage/inventory.h"
#include "features/storage/report.h"

/// What restoring from the trash and from a backup have in common.
namespace wi::storage {

/// Whether the agent would still be sound with `parcel` back. If not, `report` says why.
bool may_come_home(const SessionFiles& parcel, const Inventory& inventory, OperationReport& report);

/// Adds those that it puts back to `arrived`. Returns whether the agent now has them all, just as they were.
bool put_records_back(const SessionFiles& parcel, SessionFiles& arrived, OperationReport& report);

OperationReport::Remark name_is_taken(const Path& path, bool is_same);

}  // namespace wi::storage
