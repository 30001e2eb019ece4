#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "app/allowed_paths.h"

namespace wi::files {

struct Preview {
  std::string text;
  std::uint64_t size = 0;  ///< Of the whole file.
  bool is_cut = false;
};

/// The start of a text file, up to `limits::kPreviewBytes`. Throws what `AllowedPaths::locate` does, and
/// `secret-file` or `binary-file`. `secret_files` is the setting of that name.
Preview preview_file(const AllowedPaths& allowed_paths, std::string_view path,
                     const std::vector<std::string>& secret_files);

}  // namespace wi::files
