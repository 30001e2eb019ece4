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

std::optional<Error> why_not_resumable(const Session& session, const ResumeOptions& options) {
  if (const auto& start = session.summary.about.start; start && start->is_subagent) {
    return Error(
        ErrorKind::NotFound, "no-parent-session",
        "A subagent is resumed through the session that started it, and that session's log is not here.");
  }
  const ResumeCommand& command = options.command;
  if (command.words.empty()) {
    return Error(
        ErrorKind::Unsupported, "cannot-resume",
        fmt::format("{} has no command that resumes this session. Open it in the agent, or start a new "
                    "session from `workspace-inspector checkpoint resume ID`.",
                    options.agent));
  }
  if (options.is_page_running || command.folder.empty() ||
      (!is_remote(command.folder) && is_folder(command.folder)))
    return std::nullopt;
  return Error(ErrorKind::NotFound, "no-workspace",
               fmt::format("The session began in {}, which is not here. Bring that folder back first.",
                           command.folder));
}

}  // namespace

ResumeOptions find_options(Service& service, const std::string& id) {
  const Session session = top_level_session(*service.history(), id);
  ResumeOptions options{session.id, std::string(session.agent->name()), ResumeCommand(session)};
  if (!options.command.words.empty()) {
    const std::optional<int> port = OpenSessions(service.state_folder()).page_port();
    options.url = session.agent->address_of(session.id, port);
    options.is_page_running = options.url && port;
  }
  options.error = why_not_resumable(session, options);
  return options;
}

Json options_json(const ResumeOptions& options) {
  return Json::object({
      {"sessionId", options.session_id},
      {"agent", options.agent},
      {"command", options.command.line()},
      {"words", Json::array(options.command.words)},
      {"folder", text_or_null(options.command.folder)},
      {"url", options.url},
      {"pageRunning", options.is_page_running},
      {"obstacle",
       options.error ? warning_json({options.error->code(), options.error->what()}) : Json(nullptr)},
  });
}

}  // namespace wi::resume
