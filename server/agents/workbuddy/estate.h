#pragma once

#include <memory>

#include "agents/estate.h"
#include "agents/workbuddy/folders.h"

namespace wi::workbuddy {

std::unique_ptr<const Estate> create_estate(const Folders& folders);

}  // namespace wi::workbuddy
