#pragma once

#include <string>
#include <vector>

#include "base/error.h"
#include "base/file_change.h"
#include "base/json.h"

namespace wi::api {

/// Edits of text files that were made, or would be.
struct Changes {
  bool is_preview = false;
  Path folder;  ///< What their names start from.
  std::vector<FileChange> files;
  std::vector<Warning> warnings;
};

/// `{preview, folder, files}`
Json changes_json(const Changes& changes);

}  // namespace wi::api
