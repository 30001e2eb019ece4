#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/tree_walk.h"
#include "housekeeping/household.h"

namespace wi::housekeeping {

struct Storage {
  struct OfAgent {
    std::string name;
    Path home;
    Amount total;
    std::map<Category, Amount> amounts;
    std::map<Category, Amount> freeable;  ///< What cleaning it would remove, with its usual days to keep.
  };

  /// All that bears one session's id.
  struct Holder {
    std::string agent;
    std::string id;
    Amount amount;
    std::string title;
    std::string cwd;
    Time updated_at = 0;
    bool is_subagent = false;
    bool is_leftover = false;  ///< The agent no longer has the session.
    std::optional<std::string> why_running;
  };

  Amount total;
  std::vector<OfAgent> agents;
  std::vector<Holder> largest;
  std::size_t holder_count = 0;
  Amount trash;
  std::vector<Warning> warnings;
};

/// With no `agent`, every agent's. It reads only the logs of the page of the largest that is asked for.
Storage measure_storage(const Household& household, std::string_view agent, Page largest);

}  // namespace wi::housekeeping
