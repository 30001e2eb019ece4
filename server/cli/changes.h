#pragma once

#include <string>

#include "api/changes.h"

namespace wi::cli {

/// A preview as a diff, and else a line for each file.
std::string changes_text(const api::Changes& changes);

}  // namespace wi::cli
