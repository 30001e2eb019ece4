#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <set>
#include <unordered_set>

#include "session/event.h"

namespace wi {

/// Tells which model calls, in any number of logs, are copies of one call. A call's key is enough for that,
/// unless a relay gives many replies the same id. Such a key shows by occurring twice in one log, and the
/// calls that have it are then told apart by their times, which copies keep.
class CallIdentities {
 public:
  /// `calls` are one log's calls in order. Each has a `key`.
  void find_reused_keys(const auto& calls) {
    for (std::size_t index = 1; index < calls.size(); ++index) {
      const ModelCallKey key = calls[index].key;
      // Decoders look no further back than this for a reply with the same id.
      const std::size_t nearest = index - std::min(index, event::kRaisableCalls + 1);
      for (std::size_t earlier = nearest; earlier < index; ++earlier) {
        if (calls[earlier].key == key && key != 0) reused_keys_.insert(key);
      }
    }
  }

  /// Returns a number that all copies of the call share. It is 0 if the call has no key.
  std::uint64_t identity_of(const auto& call) const {
    constexpr std::uint64_t kOddMultiplier = 0x9E3779B97F4A7C15;
    if (!reused_keys_.contains(call.key)) return call.key;
    return call.key ^ (static_cast<std::uint64_t>(call.time) * kOddMultiplier);
  }

 private:
  std::set<ModelCallKey> reused_keys_;
};

/// Remembers calls, so that a later copy of one can be recognised.
class SeenCalls : public CallIdentities {
 public:
  /// Returns false if the call is a copy of one that was added before. Call `find_reused_keys` on its log
  /// first.
  bool add(const auto& call) { return call.key == 0 || seen_.insert(identity_of(call)).second; }

 private:
  std::unordered_set<std::uint64_t> seen_;
};

}  // namespace wi
