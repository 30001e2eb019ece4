#include "features/resume/resume.h"

#include <fmt/format.h>

#include "app/common_json.h"
#include "app/open_sessions.h"

namespace wi::resume {
namespace {

Session top_level_session(History& history, const std::string& id) {
  Session session = history.session(id);
  for (int depth = 0; depth < kMaxSubagentDepth; ++depth) {
    const std::optional<event::SessionStarted>& start = session.summary.about.start;
    if (!start || !start->is_subagent || !start->parent_id) break;
    try {
      session = history.session(std::string(*start->parent_id));
    } catch (const Error&) {
      break;  // The parent's log is gone.
    }
  }
  return session;
}

}  // namespace

std::optional<Error> Ways::obstacle() const {
  if (command.words.empty()) {
    return Error(
        ErrorKind::Unsupported, "cannot-resume",
        fmt::format("{} has no command that resumes this session. Open it in the agent, or start a new "
                    "session from `workspace-inspector checkpoint resume ID`.",
                    agent));
  }
  if (is_page_running || command.folder.empty() || (!is_remote(command.folder) && is_folder(command.folder)))
    return std::nullopt;
  return Error(ErrorKind::NotFound, "no-workspace",
               fmt::format("The session began in {}, which is not here. Bring that folder back first.",
                           command.folder));
}

Ways find_ways(Service& service, const std::string& id) {
  const Session session = top_level_session(*service.history(), id);
  Ways ways{session.id, std::string(session.agent->name()), ResumeCommand(session)};
  if (ways.command.words.empty()) return ways;
  const std::optional<int> port = OpenSessions(service.state_folder()).page_port();
  ways.url = session.agent->address_of(session.id, port);
  ways.is_page_running = ways.url && port;
  return ways;
}

Json ways_json(const Ways& ways) {
  const std::optional<Error> obstacle = ways.obstacle();
  return Json::object({
      {"sessionId", ways.session_id},
      {"agent", ways.agent},
      {"command", ways.command.line()},
      {"words", Json::array(ways.command.words)},
      {"folder", text_or_null(ways.command.folder)},
      {"url", ways.url},
      {"pageRunning", ways.is_page_running},
      {"obstacle", obstacle ? warning_json({obstacle->code(), obstacle->what()}) : Json(nullptr)},
  });
}

}  // namespace wi::resume
