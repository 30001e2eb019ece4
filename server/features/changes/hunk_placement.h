#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "base/text/merge.h"

namespace wi::changes {

/// A hunk, turned so that `from` is the side to look for.
struct SoughtHunk {
  TextLines from;
  TextLines to;
  std::optional<std::size_t> position;  ///< The log says that `from` begins here, counting from 0.
};

enum class Blanks : std::uint8_t { Compare, Ignore };

LineKeys keys_of(const TextLines& text, Blanks blanks);

struct Placement {
  /// It leads from the hunk's `from` to the text. It is unset if no place fits, or if several do.
  std::optional<Alignment> alignment;
  bool is_ambiguous = false;
  bool is_exact = false;  ///< False if some of the hunk's lines have changed since.
};

/// Finds each of one edit's hunks in `text`. Where a hunk's lines are not all there, it takes the one place
/// that has most of them.
std::vector<Placement> place_hunks(std::span<const SoughtHunk> hunks, const TextLines& text, Blanks blanks);

}  // namespace wi::changes
