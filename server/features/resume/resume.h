#pragma once

#include <optional>
#include <string>

#include "app/resume_command.h"
#include "app/service.h"
#include "base/json.h"

namespace wi::resume {

/// Says how one session can be resumed.
struct ResumeOptions {
  std::string session_id;  ///< For a subagent, this is the session that started it.
  std::string agent;
  ResumeCommand command;
  /// This address shows the session, if the agent has a web page.
  std::optional<std::string> url;
  bool is_page_running = false;
  /// It is set if the session cannot be resumed.
  std::optional<Error> error;
};

/// Throws `session-not-found`.
ResumeOptions find_options(Service& service, const std::string& id);

Json options_json(const ResumeOptions& options);

}  // namespace wi::resume
