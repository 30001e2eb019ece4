#pragma once

#include <string>

#include "api/changes.h"
#include "cli/commands.h"

namespace wi::cli {

/// A preview as a diff, and else a line for each file.
std::string changes_text(const api::Changes& changes);
/// That, or its JSON.
std::string tell_changes(const api::Changes& changes, Format format);

}  // namespace wi::cli
