#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "app/parameters.h"
#include "app/service.h"
#include "base/json.h"

namespace wi::breakpoints {

/// The past calls that a rule would have caught.
struct Trial {
  struct Hit {
    std::string session_id;
    std::string agent;
    std::string title;
    Place place;
    std::string call_id;
    Time time = 0;
    std::string summary;
  };

  std::vector<Hit> hits;  ///< The latest comes first.
  std::int64_t calls_tried = 0;
  std::vector<Warning> warnings;

  std::int64_t hits_in_last_30_days() const;
};

/// Replays a rule over the logged calls, and arms nothing. Takes the parameters named in `BreakRule::kKeys`,
/// and `since`, `until`, `timezone` and `agent`.
Trial try_rule(Service& service, const Parameters& parameters);
Json trial_json(const Trial& trial, Page page);

}  // namespace wi::breakpoints
