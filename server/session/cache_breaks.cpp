#include "session/cache_breaks.h"

#include <algorithm>
#include <set>
#include <string_view>
#include <utility>

namespace wi {
namespace {

// Caches work in blocks, and providers drop old reasoning from the prompt, so small misses are the rule.
constexpr std::int64_t kFewestMissed = 1024;
constexpr std::int64_t kMissedOneIn = 5;

/// The shortest lifetime of any provider's cache.
constexpr Time kLongIdle = Time{5} * 60 * 1000;

/// The missed tokens are taken to be billed like the rest of what was not read: as input and cache writes.
double extra_dollars(const Tokens& tokens, std::int64_t missed, const Rates& rates) {
  const Tokens fresh{.uncached_input = tokens.uncached_input, .cache_write = tokens.cache_write};
  const double share = static_cast<double>(missed) / static_cast<double>(fresh.prompt());
  return std::max(0.0, (share * rates.dollars_for(fresh)) - rates.dollars_for({.cache_read = missed}));
}

std::set<std::string_view> models_that_cache(std::span<const ModelCall> calls) {
  std::set<std::string_view> models;
  for (const ModelCall& call : calls) {
    if (call.tokens.cache_read > 0 || call.tokens.cache_write > 0) models.insert(call.model);
  }
  return models;
}

}  // namespace

bool CacheBreak::follows_long_idle() const {
  return idle_milliseconds >= kLongIdle;
}

std::vector<CacheBreak> find_cache_breaks(std::span<const ModelCall> calls, Pricer& pricer) {
  const std::set<std::string_view> caching = models_that_cache(calls);
  std::vector<CacheBreak> breaks;
  const ModelCall* latest = nullptr;
  for (const ModelCall& call : calls) {
    if (call.purpose == CallPurpose::Compaction || call.tokens.prompt() == 0) continue;
    const ModelCall* const previous = std::exchange(latest, &call);
    // With a provider that has no cache, or does not report it, there is nothing to break.
    if (previous == nullptr || (!caching.contains(call.model) && !caching.contains(previous->model)))
      continue;

    const std::int64_t allowed = std::min(previous->tokens.prompt(), call.tokens.prompt());
    const std::int64_t missed = allowed - call.tokens.cache_read;
    if (missed < kFewestMissed || missed < allowed / kMissedOneIn) continue;
    CacheBreak& found = breaks.emplace_back(
        CacheBreak{&call, allowed, missed, std::max<Time>(0, call.time - previous->time)});
    if (const Rates* rates = pricer.rates_for(call)) {
      found.extra_dollars = extra_dollars(call.tokens, missed, *rates);
    }
  }
  return breaks;
}

}  // namespace wi
