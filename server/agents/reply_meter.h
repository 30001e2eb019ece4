#pragma once

#include <cstdint>
#include <vector>

#include "agents/transcriber.h"

namespace wi {

/// For a log that spreads a reply over several lines, each with its usage. It counts the reply once, with the
/// most output that any of them gives: early lines can have a placeholder.
struct ReplyMeter {
  struct Output {
    CallKey key = 0;
    std::int64_t tokens = 0;
  };

  std::vector<CallKey> seen;  ///< Sorted.
  std::vector<Output> latest;

  /// Emits what is new in `sample`, which needs no `call`.
  void take(event::UsageSampled sample, Transcriber& out);

  void fields(auto visit) {
    visit(seen);
    visit(latest);
  }
};

}  // namespace wi
