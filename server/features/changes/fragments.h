#pragma once

#include <optional>
#include <string>
#include <vector>

#include "features/changes/hunk_placement.h"
#include "session/file_edit.h"

namespace wi::changes {

/// Adds up edits of a file of which only some stretches are known. Edits whose lines overlap become one
/// stretch, and nothing is assumed about the lines between two stretches.
class Fragments {
 public:
  explicit Fragments(LinePool& pool) : pool_(pool) {}

  /// `hunks` are those of one edit, in the order of the file, with the earlier side as `from`.
  void add_hunks(const std::vector<SoughtHunk>& hunks);
  void add_replacement(const Replacement& replacement);

  std::vector<DiffHunk> diff() const;
  /// True if a stretch is only a replaced text, so that its first and last lines may be parts of lines.
  bool has_partial_lines() const { return has_partial_lines_; }

 private:
  struct Fragment {
    TextLines before;
    TextLines after;
    std::optional<std::size_t>
        position;  ///< The text after the latest edit has `after` here, counting from 0.
  };

  void add_hunk(const SoughtHunk& hunk);

  LinePool& pool_;
  std::vector<Fragment> fragments_;
  bool has_partial_lines_ = false;
};

}  // namespace wi::changes
