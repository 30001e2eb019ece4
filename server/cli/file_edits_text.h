#pragma once

#include <string>

#include "app/file_edits.h"
#include "cli/command.h"

namespace wi {

/// A preview as a diff, and else a line for each file.
std::string file_edits_text(const FileEdits& changes);
/// That, or its JSON.
std::string file_edits_output(const FileEdits& changes, OutputFormat format);

}  // namespace wi
