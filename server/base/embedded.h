#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string_view>

namespace wi {

struct EmbeddedFile {
  std::string_view name;  ///< A name looks like "web/panel.js" or "sample/workspace/README.md".
  std::string_view content;
};

/// Returns the files that are built into the program. scripts/lib/embed.ts generates the definition.
std::span<const EmbeddedFile> embedded_files();

inline std::optional<std::string_view> embedded_file(std::string_view name) {
  const std::span<const EmbeddedFile> files = embedded_files();
  const auto file = std::ranges::find(files, name, &EmbeddedFile::name);
  return file == files.end() ? std::nullopt : std::optional(file->content);
}

}  // namespace wi
