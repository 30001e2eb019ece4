#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "features/changes/hunk_placement.h"
#include "session/file_edit.h"

namespace wi::changes {

/// Says why an edit cannot be followed in a text.
enum class Mismatch : std::uint8_t {
  Conflict,   ///< Its lines have changed since.
  Ambiguous,  ///< It fits several places.
  NotLogged,  ///< The log does not hold the text that is needed.
};

struct Replayed {
  std::optional<TextLines> text;
  Mismatch mismatch = Mismatch::Conflict;  ///< It is meaningful only without a text.
  bool is_exact = true;                    ///< False if the lines around the edit have changed since.
};

/// Works out a file's text on one side of an edit from its text on the other, by the edit's hunks and
/// replacements.
class EditReplay {
 public:
  EditReplay(const FileEdit& edit, LinePool& pool) : edit_(edit), pool_(pool) {}

  /// Returns nothing unless the edit fits exactly.
  std::optional<TextLines> forwards(const TextLines& before) const;
  Replayed backwards(const TextLines& after) const;

  /// These return the hunks with their earlier, or their later, side as `from`.
  std::vector<SoughtHunk> hunks() const;
  std::vector<SoughtHunk> reversed_hunks() const;
  Blanks blanks_for(const TextLines& text) const;

 private:
  std::optional<TextLines> replace(const TextLines& text, const Replacement& replacement) const;
  Replayed undo_replacements(const TextLines& after) const;
  Replayed apply_hunks(const std::vector<SoughtHunk>& sought, const TextLines& text, bool is_backwards) const;
  bool restore_exact_text(SoughtHunk& hunk, Alignment& alignment, const TextLines& text) const;

  const FileEdit& edit_;
  LinePool& pool_;
};

}  // namespace wi::changes
