#include "housekeeping/household.h"

#include <algorithm>
#include <utility>

#include "base/spot.h"

namespace wi::housekeeping {

Household::Household(std::shared_ptr<History> of_history, Path state, int minutes, Progress& shown_progress)
    : history(std::move(of_history)),
      state_folder(std::move(state)),
      idle_minutes(minutes),
      progress(shown_progress) {
  for (const auto& agent : history->agents()) sites.emplace_back(agent);
}

const Site* Household::site_named(std::string_view agent) const {
  const auto site = std::ranges::find(sites, agent, &Site::name);
  return site == sites.end() ? nullptr : &*site;
}

Handle Household::lock() const {
  create_private_folder(state_folder);
  if (std::optional<Handle> held = try_to_lock(state_folder)) return std::move(*held);
  throw Error(Fault::Conflict, "housekeeping-busy",
              "Another delete, clean-up or restore is under way. Try again when it has ended.");
}

}  // namespace wi::housekeeping
