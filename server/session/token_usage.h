#pragma once

#include <optional>
#include <string>
#include <vector>

#include "session/event.h"

namespace wi {

/// Sums usage samples, and counts each attempt at each model call once.
struct UsageMeter {
  Tokens finished;  ///< The sum of every call but the latest.
  Tokens latest;    ///< The newest sample of the latest call.
  /// It is unset once no later sample can replace `latest`.
  std::optional<ModelCallId> latest_call;

  void apply(const Event& event);
  Tokens total() const { return finished + latest; }
};

/// Totals a session's tokens.
struct UsageFold {
  UsageMeter whole_log;
  UsageMeter own;  ///< It leaves out what a fork copied.

  void apply(const Event& event);
};

/// One model's part of an `event::Tallied`.
struct Tally {
  Time time = 0;
  std::string model;
  Tokens tokens;
  bool includes_ancestors = false;
};

/// Keeps earlier tallies as well as the last, since a fork's tally starts from one of its parent's.
struct TallyFold {
  std::vector<Tally> kept;
  std::vector<LoggedCost> costs;  ///< These are from the last tally that had any.

  void apply(const Event& event);
};

}  // namespace wi
