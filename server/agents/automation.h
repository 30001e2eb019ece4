#pragma once

#include <optional>
#include <string>
#include <vector>

#include "base/error.h"
#include "session/event.h"

namespace wi {

/// A prompt that an agent runs on a schedule. Texts are empty where it has none. The status and the type are
/// in lower case.
struct Automation {
  std::string id;
  std::string name;
  std::string prompt;
  std::string status;
  std::string schedule_type;
  std::string rrule;
  std::string scheduled_at;
  std::vector<std::string> folders;
  std::string valid_from;
  std::string valid_until;
  std::optional<std::int64_t> max_duration_minutes;
  std::optional<Time> next_run_at;
  std::optional<Time> last_run_at;
  std::string source;  ///< The file that it is in.
};

struct Automations {
  std::vector<Automation> found;
  std::vector<Warning> warnings;
};

}  // namespace wi
