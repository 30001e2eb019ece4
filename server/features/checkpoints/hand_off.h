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

/// Within `budget`, by an estimate that errs on the high side. The task and the next steps are the last to be
/// left out.
HandOff write_hand_off(const Contents& contents, std::int64_t budget);

bool is_hand_off(std::string_view prompt);

}  // namespace wi::checkpoints
