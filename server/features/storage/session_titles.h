#pragma once

#include "features/storage/agent_storage.h"
#include "features/storage/report.h"

namespace wi::storage {

/// Operations name sessions by id. This gives each problem its session's title, and puts the title before
/// each id that a warning or a reason mentions.
OperationReport with_titles(const StorageContext& context, OperationReport report);

}  // namespace wi::storage
