#pragma once

#include "housekeeping/inventory.h"
#include "housekeeping/report.h"

/// What restoring from the trash and from a backup have in common.
namespace wi::housekeeping {

/// Whether the agent would still be sound with `parcel` back. If not, `report` says why.
bool may_come_home(const Parcel& parcel, const Inventory& inventory, Report& report);

/// Adds those that it puts back to `arrived`. Returns whether the agent now has them all, just as they were.
bool put_records_back(const Parcel& parcel, Parcel& arrived, Report& report);

Report::Remark name_is_taken(const Path& path, bool is_same);

}  // namespace wi::housekeeping
