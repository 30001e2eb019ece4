#pragma once

#include <string>
#include <vector>

#include "base/error.h"
#include "base/fs/atomic_write.h"
#include "base/json.h"

namespace wi {

/// Lists the edits of text files that were made or, in a preview, would be made.
struct FileEdits {
  bool is_preview = false;
  Path folder;  ///< The files' names are relative to this folder.
  std::vector<FileChange> files;
  std::vector<Warning> warnings;
};

/// Returns `{preview, folder, files}`.
Json file_edits_json(const FileEdits& edits);

}  // namespace wi
