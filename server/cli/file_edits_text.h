#pragma once

#include <string>

#include "app/common_json.h"
#include "cli/command.h"

namespace wi {

/// Returns a diff for a preview, and otherwise a line for each file that was written.
std::string file_edits_text(const FileEdits& edits);
/// Returns the edits as text or as JSON, whichever `format` asks for.
std::string file_edits_output(const FileEdits& edits, OutputFormat format);

}  // namespace wi
