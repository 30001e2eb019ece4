#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace wi {

/// A stretch in which two sequences of lines differ. Positions count from 0, and an end is exclusive.
struct Difference {
  std::size_t old_start = 0;
  std::size_t old_end = 0;
  std::size_t new_start = 0;
  std::size_t new_end = 0;
};

/// Two lines are the same if their keys are.
using LineKeys = std::vector<std::uint64_t>;

/// Returns the differences in order. They are the fewest lines possible, unless there are over a thousand.
std::vector<Difference> find_differences(std::span<const std::uint64_t> old_keys,
                                         std::span<const std::uint64_t> new_keys);

/// One hunk of a unified diff.
struct DiffHunk {
  /// These are the numbers, from 1, that each side's first line has or would have. They are unset if not
  /// known.
  std::optional<std::size_t> old_line;
  std::optional<std::size_t> new_line;
  /// Each starts with a space, "-" or "+", and lacks its "\n". `kNoNewlineMark` follows one that has none.
  std::vector<std::string> lines;

  std::size_t count_of(char mark) const;
};

constexpr std::string_view kNoNewlineMark = "\\ No newline at end of file";

/// Compares two texts byte for byte, and gives each change three lines of context.
std::vector<DiffHunk> make_hunks(std::string_view before, std::string_view after);

}  // namespace wi
