#include "features/usage/cache_breaks.h"

#include <algorithm>
#include <set>
#include <string_view>
#include <utility>

namespace wi::usage {
namespace {

// Caches work in blocks, and providers drop old reasoning from the prompt, so small misses are the rule.
constexpr std::int64_t kFewestMissed = 1024;
constexpr std::int64_t kMissedOneIn = 5;

/// The shortest lifetime of any provider's cache.
constexpr Time kLongIdle = Time{5} * 60 * 1000;

/// The missed tokens are taken to be billed like the rest of what was not read: as input and cache writes.
double extra_dollars(const ModelCall& call, std::int64_t missed, const Rates& rates) {
  const Tokens& tokens = call.tokens;
  const Tokens fresh{.uncached_input = tokens.uncached_input, .cache_write = tokens.cache_write};
  const double share = static_cast<double>(missed) / static_cast<double>(fresh.prompt());
  return std::max(0.0, (share * rates.dollars_for(fresh, call.hour_cache_writes)) -
                           rates.dollars_for({.cache_read = missed}));
}

}  // namespace

bool CacheBreak::follows_long_idle() const {
  return idle_milliseconds >= kLongIdle;
}

std::vector<CacheBreak> find_cache_breaks(std::span<const ModelCall> calls, Pricer& pricer) {
  std::set<std::string_view> caching;  // so far, since a later call must not change what an earlier one was
  std::vector<CacheBreak> breaks;
  const ModelCall* latest = nullptr;
  for (const ModelCall& call : calls) {
    if (!call.is_in_conversation() || call.tokens.prompt() == 0) continue;
    const ModelCall* const previous = std::exchange(latest, &call);
    if (call.tokens.cache_read > 0 || call.tokens.cache_write > 0) caching.insert(call.model);
    if (previous == nullptr) continue;

    // With a provider that has no cache, or does not report it, there is nothing to break.
    const Rates* const rates = pricer.rates_for(call);
    const bool has_cheaper_cache = rates != nullptr && rates->cache_read < rates->input;
    const bool is_seen_to_cache = caching.contains(call.model) || caching.contains(previous->model);
    if (!is_seen_to_cache && !(has_cheaper_cache && call.changes != RequestChanges{})) continue;

    const std::int64_t allowed = std::min(previous->tokens.prompt(), call.tokens.prompt());
    const std::int64_t missed = allowed - call.tokens.cache_read;
    if (missed < kFewestMissed || missed < allowed / kMissedOneIn) continue;
    CacheBreak& found = breaks.emplace_back(
        CacheBreak{&call, allowed, missed, std::max<Time>(0, call.began_at - previous->time)});
    if (rates != nullptr) found.extra_dollars = extra_dollars(call, missed, *rates);
  }
  return breaks;
}

}  // namespace wi::usage
