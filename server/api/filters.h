#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "api/parameters.h"
#include "base/calendar.h"
#include "session/card.h"

namespace wi::api {

/// The last part of a working folder.
std::string_view project_name(std::string_view cwd);

/// From `agent`. Empty for all of them.
std::string_view agent_in(const Parameters& parameters);

/// From `agent`, and from `project`, which is any part of the working folder.
class SessionFilter {
 public:
  explicit SessionFilter(const Parameters& parameters);
  bool accepts(const Card& card) const;

 private:
  std::string_view agent_;
  std::string project_;
};

/// From `since`, `until` and `timezone`. Both days are included.
struct DayFilter {
  TimeZone zone;
  std::optional<Day> since;
  std::optional<Day> until;

  explicit DayFilter(const Parameters& parameters);
  bool accepts(Day day) const { return (!since || day >= *since) && (!until || day <= *until); }
};

}  // namespace wi::api
