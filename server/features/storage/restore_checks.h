#pragma once

#include "features/storage/inventory.h"
#include "features/storage/report.h"

/// The checks and steps that a restore from the trash and a restore from a backup share.
namespace wi::storage {

/// True if `files` can be restored without harm to the agent. Otherwise it adds the reason to `report`: the
/// agent has another log of the session, it cannot mix the two kinds of log, or its app is using the
/// database.
bool check_restorable(const SessionFiles& files, const Inventory& inventory, OperationReport& report);

/// Restores the database rows of `files`, and adds each one that it wrote to `restored`. Returns true if the
/// agent now has every row with its original values.
bool restore_records(const SessionFiles& files, SessionFiles& restored, OperationReport& report);

/// Returns the problem for a file whose name is taken. `is_same` says whether the contents are equal.
OperationReport::Problem name_taken_problem(const Path& path, bool is_same);

}  // namespace wi::storage
