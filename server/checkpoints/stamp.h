#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <string_view>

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
/// people's. Every later release must read it: docs/checkpoints.md gives the format.
struct Stamp {
  std::string session;  ///< The fingerprint of its id.
  Marks marks;
  std::multiset<std::string> lines;  ///< A fingerprint for each that we wrote.

  /// Returns whether `line` is a stamp and nothing else. The lines of several add up, as after a merge.
  bool read(std::string_view line);
  std::string line() const;
};

/// Letter case and white space make no difference.
std::string fingerprint_of(std::string_view text);

}  // namespace wi::checkpoints
