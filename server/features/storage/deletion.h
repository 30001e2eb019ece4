#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "features/storage/agent_storage.h"
#include "features/storage/report.h"

namespace wi::storage {

enum class DeletionScope : std::uint8_t {
  Whole,
  RecordOnly,  ///< What makes it a session: its logs and rows.
  ArtifactsOnly,
};

/// Moves sessions to the trash, each with its subagents. One that may be running is refused, and the others
/// go on.
OperationReport delete_sessions(const StorageContext& context, const std::vector<std::string>& typed_ids,
                                DeletionScope part, const Consent& consent);

}  // namespace wi::storage
