#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "base/text/redaction.h"
#include "features/checkpoints/contents.h"
#include "history/history.h"

namespace wi::checkpoints {

/// A first prompt for a session that is to carry the work on.
struct HandOff {
  std::string text;
  std::int64_t tokens = 0;
  std::int64_t omitted_lines = 0;
  std::int64_t omitted_requests = 0;
  std::int64_t shortened_requests = 0;
};

/// A hand-off is made from a session's log, from a workspace's checkpoint, or from both.
struct HandOffSources {
  const SessionFamily* family = nullptr;  ///< It must have been read with `kForFacts`.
  Contents saved;
  Language language = Language::English;
  Redactor redactor;
  std::string export_command;  ///< It prints the session's whole conversation.
};

/// Keeps within `budget` tokens. The person's own words come first, and are the last to be left out.
HandOff write_hand_off(HandOffSources sources, std::int64_t budget);

}  // namespace wi::checkpoints
