#include "agents/codex/turn_stack.h"

#include <utility>

namespace wi::codex {

void TurnStack::begin_turn(const LogPosition& position, std::int64_t ordinal) {
  starts_.push_back({position, ordinal});
  is_turn_empty_ = true;
}

void TurnStack::add_message(const LogPosition& position, std::int64_t ordinal) {
  if (!std::exchange(is_turn_empty_, false)) starts_.push_back({position, ordinal});
  starts_.back().has_message = true;
}

void TurnStack::roll_back(std::int64_t count, const LogPosition& end) {
  std::size_t kept = starts_.size();
  while (kept > 0 && count > 0) count -= starts_[--kept].has_message ? 1 : 0;
  keep_first(kept, end);
}

void TurnStack::revert_to(std::int64_t ordinal, const LogPosition& end) {
  std::size_t kept = starts_.size();
  while (kept > 0 && starts_[kept - 1].ordinal >= ordinal) --kept;
  keep_first(kept, end);
}

void TurnStack::keep_first(std::size_t count, const LogPosition& end) {
  if (count == starts_.size()) return;
  const LogPosition first = starts_[count].position;
  while (!undone_.empty() && undone_.back().first >= first) undone_.pop_back();
  undone_.push_back({first, end});
  starts_.resize(count);
  is_turn_empty_ = false;
}

}  // namespace wi::codex
