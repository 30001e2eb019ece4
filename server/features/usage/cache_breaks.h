#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "session/cost.h"

namespace wi::usage {

/// A call that read far less from the cache than the prompt before it allowed.
struct CacheBreak {
  const ModelCall* call = nullptr;
  /// This is the size of the previous prompt or of this one, whichever is the shorter.
  std::int64_t allowed_tokens = 0;
  std::int64_t missed_tokens = 0;
  /// This is the time from the end of the previous call to the start of this one.
  Time idle_milliseconds = 0;
  /// The missed tokens cost this much more than reading them from the cache. It is unset without a price.
  std::optional<double> extra_dollars;

  /// True if the pause was long enough for a provider to have dropped its cache.
  bool follows_long_idle() const;
};

/// Returns the breaks in the order of `calls`, which they point into.
std::vector<CacheBreak> find_cache_breaks(std::span<const ModelCall> calls, Pricer& pricer);

/// Says why the cache broke, as far as the log shows. The list may be empty.
std::vector<std::string_view> causes_of(const CacheBreak& cache_break);

}  // namespace wi::usage
