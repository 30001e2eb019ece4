#pragma once

#include <optional>

#include "session/event.h"

namespace wi {

/// Sums samples, counting each try of each call once.
struct UsageMeter {
  Tokens finished;                    ///< Of every call but the latest.
  Tokens latest;                      ///< Its newest sample.
  std::optional<CallId> latest_call;  ///< Empty once no later sample can supersede that one.

  void apply(const Event& event);
  Tokens total() const { return finished + latest; }
};

struct UsageFold {
  UsageMeter whole_log;
  UsageMeter own;  ///< Without what a fork copied.

  void apply(const Event& event);
};

}  // namespace wi
