#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "features/storage/agent_storage.h"
#include "features/storage/report.h"

namespace wi::storage {

enum class DeletionScope : std::uint8_t {
  Whole,
  RecordOnly,  ///< The session's logs and rows are deleted, and its artifacts stay.
  ArtifactsOnly,
};

/// Moves sessions to the trash, each with its subagents. A session that may be running is refused, and the
/// others are still deleted.
OperationReport delete_sessions(const StorageContext& context, const std::vector<std::string>& typed_ids,
                                DeletionScope part, const Confirmation& confirmation);

}  // namespace wi::storage
