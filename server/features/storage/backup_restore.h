#pragma once

#include "features/storage/agent_storage.h"
#include "features/storage/report.h"

namespace wi::storage {

/// Restores a backup into the agents' homes, wherever it was made. It overwrites nothing, so running it again
/// finishes an interrupted restore. `source` is an archive from `back_up`, or a folder that an agent
/// recognises as another program's backup. Throws `bad-backup` before anything is written, or
/// `restore-failed`.
OperationReport restore_backup(const StorageContext& context, const Path& source);

}  // namespace wi::storage
