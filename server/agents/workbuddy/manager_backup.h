#pragma once

#include <optional>
#include <vector>

#include "agents/estate.h"

namespace wi::workbuddy {

/// A folder that workbuddy-manager's `sessions backup` made. Empty if it is none. Throws `bad-backup`.
std::optional<std::vector<ForeignSession>> read_manager_backup(const Path& folder);

}  // namespace wi::workbuddy
