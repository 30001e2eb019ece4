#pragma once

#include "housekeeping/household.h"
#include "housekeeping/report.h"

namespace wi::housekeeping {

/// Puts what a backup holds into these agents' homes, wherever it was made. It overwrites nothing, so running
/// it again finishes it. `source` is one of our archives, or a folder that an agent knows as another
/// program's backup. Throws `bad-backup` before it has written anything.
Report restore_backup(const Household& household, const Path& source);

}  // namespace wi::housekeeping
