#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace wi {

/// Whole lines of a file before and after an edit, with some unchanged lines around those that changed.
struct EditHunk {
  std::string before;
  std::string after;
  /// These are the numbers, from 1, that each side's first line has or would have.
  std::optional<std::size_t> line_before;
  std::optional<std::size_t> line_after;
};

/// A piece of text that an edit found and replaced. It can begin and end in the middle of a line.
struct Replacement {
  std::string before;
  std::string after;
  bool is_everywhere = false;
};

enum class EditKind : std::uint8_t { Create, Update, Delete };

/// All that a log holds of what one call did to one file. Each agent logs other parts, and any may be
/// missing.
struct FileEdit {
  EditKind kind = EditKind::Update;
  std::string path;      ///< It may be relative to the working folder.
  std::string moved_to;  ///< It is empty unless the edit moved the file.
  std::optional<std::string> text_before;
  std::optional<std::string> text_after;
  std::vector<EditHunk> hunks;
  std::vector<Replacement> replacements;  ///< Each works on the result of the one before it.
  bool may_overwrite = false;        ///< True if the agent reports a creation even when the file was there.
  bool hunks_may_lack_tabs = false;  ///< True if the agent writes spaces for tabs in its hunks.
  /// True if the hunks end in a line end whether or not the file does.
  bool hunks_hide_final_newline = false;
};

}  // namespace wi
