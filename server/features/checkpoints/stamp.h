#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace wi::checkpoints {

/// How far a session had come at each kind of save.
struct Marks {
  std::int64_t finished_todos = 0;  ///< At any.
  std::int64_t calls_at_full = 0;   ///< Tool calls, as are the next.
  std::int64_t calls_at_archive = 0;
  std::int64_t pressed_context =
      0;  ///< The context, counted from 1, that was last archived for being nearly full.
};

/// The comment that ends current-state.md. It travels with the file, so any clone can tell our lines from
/// people's. Every later release must read it: docs/stored-formats.md#the-checkpoint-stamp gives the format.
struct Stamp {
  struct Saver {
    std::string session;  ///< The fingerprint of its id.
    Marks marks;
  };

  /// The last few that saved, the latest first. Sessions that take turns must not each start from 0.
  std::vector<Saver> sessions;
  std::multiset<std::string> lines;  ///< A fingerprint for each that we wrote.

  /// Returns whether `line` is a stamp and nothing else. The lines of several add up, as after a merge.
  bool read(std::string_view line);
  /// Only after `set_marks`.
  std::string line() const;

  Marks marks_of(std::string_view session_id) const;
  void set_marks(std::string_view session_id, const Marks& marks);
};

/// Letter case and white space make no difference.
std::string fingerprint_of(std::string_view text);

}  // namespace wi::checkpoints
