#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "app/allowed_paths.h"

namespace wi::files {

struct Preview {
  std::string text;
  std::uint64_t size = 0;  ///< This is the size of the whole file.
  bool is_truncated = false;
};

/// True if a file's path or text says that it must not be shown. `secret_files` is the setting `secretFiles`.
bool is_secret(const Path& file, std::string_view text, const std::vector<std::string>& secret_files);

/// Reads the start of a text file, up to `limits::kPreviewBytes`. `secret_files` is the setting
/// `secretFiles`. Throws `secret-file`, `binary-file`, `unreadable`, and what `AllowedPaths::locate` throws.
Preview preview_file(const AllowedPaths& allowed_paths, std::string_view path,
                     const std::vector<std::string>& secret_files);

}  // namespace wi::files
