#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "agents/storage_layout.h"
#include "agents/workbuddy/app_database.h"

namespace wi::workbuddy {

/// A folder that workbuddy-manager's `sessions backup` made. Empty if it is none. Throws `bad-backup`.
std::optional<std::vector<ForeignSession>> read_manager_backup(const Path& folder);

std::unique_ptr<const StorageLayout> create_storage_layout(const Folders& folders);

}  // namespace wi::workbuddy
