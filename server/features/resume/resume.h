#pragma once

#include <optional>
#include <string>

#include "app/resume_command.h"
#include "app/service.h"
#include "base/json.h"

namespace wi::resume {

/// The ways to go on with one session.
struct Ways {
  std::string session_id;  ///< For a subagent, this is the session that started it.
  std::string agent;
  ResumeCommand command;
  /// This address shows the session, if the agent has a web page.
  std::optional<std::string> url;
  bool is_page_running = false;

  /// Returns why the session cannot be resumed, if it cannot.
  std::optional<Error> obstacle() const;
};

/// Throws `session-not-found`.
Ways find_ways(Service& service, const std::string& id);

Json ways_json(const Ways& ways);

}  // namespace wi::resume
