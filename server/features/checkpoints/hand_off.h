#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace wi::checkpoints {

struct Contents;

/// A first prompt for a session that is to carry the work on.
struct HandOff {
  std::string text;
  std::int64_t tokens = 0;
  std::int64_t omitted_lines = 0;
};

/// Keeps within `budget` tokens, by an estimate that errs on the high side. The task and the next steps are
/// the last to be left out.
HandOff write_hand_off(const Contents& contents, std::int64_t budget);

/// True if `prompt` starts as a hand-off does, in either language.
bool is_hand_off(std::string_view prompt);

}  // namespace wi::checkpoints
