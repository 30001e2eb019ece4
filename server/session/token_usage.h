#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "session/event.h"

namespace wi {

/// Sums samples, counting each try of each call once.
struct UsageMeter {
  Tokens finished;                         ///< Of every call but the latest.
  Tokens latest;                           ///< Its newest sample.
  std::optional<ModelCallId> latest_call;  ///< Empty once no later sample can supersede that one.

  void apply(const Event& event);
  Tokens total() const { return finished + latest; }
};

struct UsageFold {
  UsageMeter whole_log;
  UsageMeter own;  ///< Without what a fork copied.

  void apply(const Event& event);
};

/// One model's part of an `event::Tallied`.
struct Tally {
  Time time = 0;
  std::string model;
  Tokens tokens;
  bool includes_ancestors = false;
};

/// Keeps earlier tallies as well as the last, since a fork's starts from one of them.
struct TallyFold {
  static constexpr std::size_t kMostKept = 500;

  std::vector<Tally> kept;

  void apply(const Event& event) {
    const auto* tallied = std::get_if<event::Tallied>(&event.what);
    if (tallied == nullptr || !event.time) return;
    std::erase_if(kept, [&](const Tally& tally) { return tally.time == event.time; });
    for (const auto& [model, tokens] : tallied->by_model) {
      kept.push_back({*event.time, model, tokens, tallied->includes_ancestors});
      if (kept.size() > kMostKept) kept.erase(kept.begin());
    }
  }
};

}  // namespace wi
