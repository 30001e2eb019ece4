#pragma once

#include <string>
#include <vector>

#include "features/storage/agent_storage.h"
#include "features/storage/report.h"

namespace wi::storage {

/// Writes the sessions to a new archive, which appears whole or not at all. With no ids it holds every
/// session of `agent`, or of every agent if `agent` is empty. A file that cannot be read is left out and
/// reported as failed. Throws `file-exists`, `backup-failed` and, for an unknown id, `session-not-found`.
OperationReport back_up(const StorageContext& context, const std::vector<std::string>& typed_ids,
                        std::string_view agent, const Path& output);

}  // namespace wi::storage
