#pragma once

#include <list>
#include <memory>
#include <string_view>

#include "base/parallel.h"
#include "history/history.h"
#include "housekeeping/site.h"

namespace wi::housekeeping {

/// What every operation works on. Make one for each.
struct Household {
  Household(std::shared_ptr<History> history, Path state_folder, int idle_minutes, Progress& progress);

  /// Null for an agent of a later release.
  const Site* site_named(std::string_view agent) const;
  /// Keeps other operations from changing anything while it is held. Throws `housekeeping-busy`.
  Handle lock() const;

  std::shared_ptr<History> history;
  Path state_folder;
  int idle_minutes;
  Progress& progress;  ///< In bytes.
  std::list<Site> sites;
};

}  // namespace wi::housekeeping
