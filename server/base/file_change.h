#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/spot.h"

namespace wi {

struct DiffLine {
  enum class Kind : std::uint8_t { Same, Removed, Added };

  Kind kind;
  std::string_view text;  ///< Without its line end.
};

/// An edit of a text file that other programs and people write too.
struct FileChange {
  std::string name;                   ///< As it is shown.
  std::optional<std::string> before;  ///< Empty for a new file.
  std::string after;

  /// Every line of both, in order.
  std::vector<DiffLine> diff() const;

  /// Replaces the file at once, with its permissions. False, with nothing done, if it no longer holds
  /// `before`. Throws std::system_error.
  [[nodiscard]] bool apply_at(const Spot& spot) const;
};

/// Empty if there is none. Throws the Error `bad-file` unless it is UTF-8 within the limit, and
/// std::system_error.
std::optional<std::string> read_text_file(const Spot& spot);

}  // namespace wi
