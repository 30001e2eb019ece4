#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

namespace wi {

/// The largest number that a reader accepts from a log, and that JavaScript holds exactly.
constexpr std::int64_t kMaxCount = (std::int64_t{1} << 53) - 1;

/// Adds and clamps, so that no log, however hostile, can cause an overflow.
constexpr std::int64_t add_counts(std::int64_t a, std::int64_t b) {
  return std::clamp(a + b, -kMaxCount, kMaxCount);
}

/// The tokens that one model call used, or the sum for several. The four kinds do not overlap.
struct Tokens {
  std::int64_t uncached_input = 0;
  std::int64_t cache_read = 0;
  std::int64_t cache_write = 0;
  std::int64_t output = 0;

  std::int64_t prompt() const { return uncached_input + cache_read + cache_write; }
  std::int64_t total_without_cache_writes() const { return uncached_input + cache_read + output; }
  std::int64_t total() const { return prompt() + output; }

  /// Returns the percentage of the prompt that was read from the cache, or nothing if the prompt is empty.
  std::optional<double> cache_hit_percent() const {
    if (prompt() <= 0) return std::nullopt;
    return 100.0 * static_cast<double>(cache_read) / static_cast<double>(prompt());
  }

  Tokens operator+(const Tokens& other) const {
    return {add_counts(uncached_input, other.uncached_input), add_counts(cache_read, other.cache_read),
            add_counts(cache_write, other.cache_write), add_counts(output, other.output)};
  }
  Tokens operator-(const Tokens& other) const {
    return *this + Tokens{-other.uncached_input, -other.cache_read, -other.cache_write, -other.output};
  }
  bool operator==(const Tokens&) const = default;
};

/// True if `count` improves on `known`, an earlier count of the same call. Some agents and relays first write
/// a placeholder for the output, or zeros for everything.
inline bool is_later_count(const Tokens& count, const Tokens& known) {
  return count.output > known.output || (known.prompt() == 0 && count.prompt() > 0);
}

}  // namespace wi
