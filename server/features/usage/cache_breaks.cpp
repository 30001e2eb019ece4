#include "features/usage/cache_breaks.h"

#include <algorithm>
#include <set>
#include <string_view>
#include <utility>

namespace wi::usage {
namespace {

// Caches work in blocks, and providers drop old reasoning from the prompt, so small misses are normal. A
// break must miss at least 1024 tokens, and at least a fifth of those that it could have read.
constexpr std::int64_t kMinMissedTokens = 1024;
constexpr std::int64_t kMinMissedShareDivisor = 5;

/// This is the shortest lifetime of any provider's cache.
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
  // Only the models that have cached so far count, since a later call must not turn an earlier one into a
  // break.
  std::set<std::string_view> caching_models;
  std::vector<CacheBreak> breaks;
  const ModelCall* latest = nullptr;
  for (const ModelCall& call : calls) {
    if (!call.is_in_conversation() || call.tokens.prompt() == 0) continue;
    const ModelCall* const previous = std::exchange(latest, &call);
    if (call.tokens.cache_read > 0 || call.tokens.cache_write > 0) caching_models.insert(call.model);
    if (previous == nullptr) continue;

    // With a provider that has no cache, or does not report it, there is nothing to break.
    const Rates* const rates = pricer.rates_for(call);
    const bool has_cheaper_cache = rates != nullptr && rates->cache_read < rates->input;
    const bool is_seen_to_cache =
        caching_models.contains(call.model) || caching_models.contains(previous->model);
    if (!is_seen_to_cache && !(has_cheaper_cache && call.changes != RequestChanges{})) continue;

    const std::int64_t allowed = std::min(previous->tokens.prompt(), call.tokens.prompt());
    const std::int64_t missed = allowed - call.tokens.cache_read;
    if (missed < kMinMissedTokens || missed < allowed / kMinMissedShareDivisor) continue;
    CacheBreak& cache_break = breaks.emplace_back(
        CacheBreak{&call, allowed, missed, std::max<Time>(0, call.began_at - previous->time)});
    if (rates != nullptr) cache_break.extra_dollars = extra_dollars(call, missed, *rates);
  }
  return breaks;
}

std::vector<std::string_view> causes_of(const CacheBreak& cache_break) {
  const RequestChanges& changes = cache_break.call->changes;
  std::vector<std::string_view> causes;
  if (changes.model) causes.emplace_back("model-switch");
  if (changes.system_prompt) causes.emplace_back("system-prompt");
  if (changes.tools) causes.emplace_back("tools");
  if (changes.compaction) causes.emplace_back("compaction");
  if (changes.pruning) causes.emplace_back("pruning");
  if (cache_break.follows_long_idle()) causes.emplace_back("idle");
  return causes;
}

}  // namespace wi::usage
