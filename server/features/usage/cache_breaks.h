#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "session/cost.h"

namespace wi::usage {

/// A call that reread far less from the cache than the prompt before it allowed.
struct CacheBreak {
  const ModelCall* call = nullptr;
  std::int64_t allowed_tokens = 0;  ///< The previous prompt, or this one if it is the shorter.
  std::int64_t missed_tokens = 0;
  Time idle_milliseconds = 0;  ///< From the end of the previous call to the start of this one.
  /// What the missed tokens cost over the price of reading them from the cache.
  std::optional<double> extra_dollars;

  /// Long enough for a provider to have dropped its cache.
  bool follows_long_idle() const;
};

/// In the order of the calls, which they point into.
std::vector<CacheBreak> find_cache_breaks(std::span<const ModelCall> calls, Pricer& pricer);

}  // namespace wi::usage
