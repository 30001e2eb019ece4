#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/file.h"

namespace wi {

/// The index is three files, so that work on one never holds up another. `part` is "" for the main one.
///
/// Releases share a state folder. Any change to a schema, to a saved struct, or to what a decoder or a fold
/// makes of a log needs the next number here.
inline std::optional<Path> index_file(const std::optional<Path>& state_folder, std::string_view part) {
  if (!state_folder) return std::nullopt;
  return *state_folder / ("index-4" + std::string(part) + ".db");
}

}  // namespace wi
