#pragma once

#include <span>
#include <string_view>

namespace wi {

struct EmbeddedFile {
  std::string_view name;  ///< Such as "web/panel.js" or "sample/workspace/README.md".
  std::string_view content;
};

/// The files built into the program. scripts/lib/embed.ts writes the definition.
std::span<const EmbeddedFile> embedded_files();

}  // namespace wi
