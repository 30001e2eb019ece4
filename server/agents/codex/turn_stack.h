#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "session/event.h"

namespace wi::codex {

/// Lists where the turns of a thread's live history begin, to work out which lines a rollback or a revert
/// undoes. An ordinal is a line's number in the live history.
class TurnStack {
 public:
  void begin_turn(const LogPosition& position, std::int64_t ordinal);
  /// Call it for each message that a rollback counts. The first in a turn stands for the whole turn.
  void add_message(const LogPosition& position, std::int64_t ordinal);
  void add_model_output() { is_turn_empty_ = false; }

  /// Undoes the last `count` messages, with all that follows them up to `end`.
  void roll_back(std::int64_t count, const LogPosition& end);
  /// Undoes the lines from `ordinal` on, up to `end`.
  void revert_to(std::int64_t ordinal, const LogPosition& end);

  const UndoneLines& undone_lines() const { return undone_; }

 private:
  struct Start {
    LogPosition position;
    std::int64_t ordinal = 0;
    bool has_message = false;
  };

  void keep_first(std::size_t count, const LogPosition& end);

  std::vector<Start> starts_;
  bool is_turn_empty_ = false;
  UndoneLines undone_;
};

}  // namespace wi::codex
