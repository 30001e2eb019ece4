#pragma once

#include "features/storage/inventory.h"
#include "features/storage/report.h"

/// The checks and steps that a restore from the trash and a restore from a backup share.
namespace wi::storage {

/// True if `files` can be restored without harm to the agent. Otherwise it adds the reason to `report`: the
/// agent has another log of the session, it cannot mix the two kinds of log, or its app is using the
/// database. `just_restored` is what the same command has put back so far.
bool check_restorable(const SessionFiles& files, const Inventory& inventory, OperationReport& report,
                      std::span<const SessionFiles> just_restored = {});

/// Restores the database rows of `files`, and adds each one that it wrote to `restored`. Returns true if the
/// agent now has every row with its original values.
bool restore_records(const SessionFiles& files, SessionFiles& restored, OperationReport& report);

/// Restores the history rows in `text`, and counts in `restored` those that it wrote. Returns true if the
/// agent now has them all, or later ones in their place.
bool restore_history_rows(const SessionKeys& keys, std::string_view text, SessionFiles& restored,
                          OperationReport& report);

/// Does what the agents need besides the files and rows of `sessions`, which must be in their places. It
/// warns of whatever the user must know or do.
void finish_restore(const StorageContext& context, std::span<const SessionFiles> sessions,
                    OperationReport& report);

/// Returns the problem for a file whose name is taken. `is_same` says whether the contents are equal.
OperationReport::Problem name_taken_problem(const Path& path, bool is_same);

}  // namespace wi::storage
