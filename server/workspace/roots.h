#pragma once

#include <map>
#include <mutex>
#include <set>
#include <vector>

#include "base/beneath.h"

namespace wi {

/// The folders that have a claim to be roots, by how much the claim is trusted.
struct RootClaims {
  std::vector<Path> configured;  ///< The user named them to us.
  std::vector<Path> registered;  ///< The user named them to an agent.
  std::set<Path> incidental;     ///< Something was merely started there.
  Path user_home;
  std::vector<Path> agent_homes;
};

/// Decides which folders may be browsed. Safe to share between threads.
class Roots {
 public:
  /// The claims that hold, each once, in the order of their paths. Missing folders are left out.
  std::vector<Boundary> admit(const RootClaims& claims);

 private:
  std::optional<Path> pinned(const Path& spelled);

  std::mutex mutex_;
  std::map<Path, Path> canonical_;
};

}  // namespace wi
