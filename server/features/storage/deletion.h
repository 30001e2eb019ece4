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

/// Says what to do with a session whose last turn has not ended.
enum class IfTurnIsOpen : std::uint8_t { Refuse, Delete };

/// Moves sessions to the trash, each with its subagents. A session that may be running, or that a fork
/// needs, is refused, and the others are still deleted.
OperationReport delete_sessions(const StorageContext& context, const std::vector<std::string>& typed_ids,
                                DeletionScope scope, const Confirmation& confirmation,
                                IfTurnIsOpen if_open = IfTurnIsOpen::Refuse);

}  // namespace wi::storage
