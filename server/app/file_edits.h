#pragma once

#include <string>
#include <vector>

#include "base/error.h"
#include "base/fs/atomic_write.h"
#include "base/json.h"

namespace wi {

/// Edits of text files that were made, or would be.
struct FileEdits {
  bool is_preview = false;
  Path folder;  ///< What their names start from.
  std::vector<FileChange> files;
  std::vector<Warning> warnings;
};

/// `{preview, folder, files}`
Json file_edits_json(const FileEdits& changes);

}  // namespace wi
