#include "features/checkpoints/resume.h"

#include <fmt/format.h>

#include <utility>

#include "app/common_json.h"
#include "app/own_command.h"
#include "app/resume_command.h"
#include "base/text/shell_words.h"
#include "features/checkpoints/operations.h"

namespace wi::checkpoints {
namespace {

std::int64_t budget_in(const Parameters& parameters, const CheckpointSettings& settings) {
  const std::size_t budget = parameters.count("budget", static_cast<std::size_t>(settings.hand_off_tokens));
  if (std::cmp_less(budget, kHandOffTokensRange.min) || std::cmp_greater(budget, kHandOffTokensRange.max)) {
    throw bad_parameter("budget",
                        fmt::format("from {} to {}", kHandOffTokensRange.min, kHandOffTokensRange.max),
                        std::to_string(budget));
  }
  return static_cast<std::int64_t>(budget);
}

/// Returns what names the session in a command: its id, or its log's path if that is not among the agents'.
std::string argument_for(Service& service, const Session& session) {
  const bool is_listed =
      service.history()->find_id([&](const std::string& id) { return id == session.id; }).has_value();
  return shell_quote(is_listed ? session.id : session.log.string());
}

std::vector<Resumption::Start> starts_of(Service& service, const Path& folder,
                                         const std::string& resume_words) {
  const std::string prefix = status_of(folder) ? cd_prefix(folder).value_or("") : "";
  std::vector<Resumption::Start> starts;
  for (const std::shared_ptr<History> history = service.history(); const auto& agent : history->agents()) {
    const std::string program(agent->traits().program);
    if (!program.empty()) {
      starts.push_back(
          {std::string(agent->name()), program,
           fmt::format(R"sh({}{} "$({})")sh", prefix, program, own_command(service, resume_words))});
    }
  }
  return starts;
}

Resumption resume(Service& service, const SessionFamily* family, Contents saved, const Path& folder,
                  const Parameters& parameters) {
  const std::shared_ptr<const Config> config = service.config();
  const std::int64_t budget = budget_in(parameters, config->settings.checkpoints);
  const std::string session = family != nullptr ? ' ' + argument_for(service, family->session) : "";
  const Language language = saved.state.language().value_or(language_in(parameters).value_or(saved.language));
  std::string resume_words = "checkpoint resume" + session;
  if (parameters.text("budget")) resume_words += fmt::format(" --budget {}", budget);
  if (language == Language::Chinese) resume_words += " --language zh";
  return {write_hand_off({family, std::move(saved), language, config->settings.redactor(),
                          own_command(service, "export" + session)},
                         budget),
          family != nullptr ? family->session.id : "", folder, starts_of(service, folder, resume_words)};
}

}  // namespace

Resumption resume_session(Service& service, const SessionFamily& family,
                          const std::optional<RootFolder>& workspace, const Parameters& parameters) {
  require_figures(family.session);
  return resume(service, &family, workspace ? Contents(CheckpointFiles(*workspace)) : Contents(),
                workspace ? workspace->as_given : Path(family.session.summary.about.cwd.value_or("")),
                parameters);
}

Resumption resume_checkpoint(Service& service, const RootFolder& workspace, const Parameters& parameters) {
  Contents saved{CheckpointFiles(workspace)};
  if (saved.is_empty()) {
    throw Error(
        ErrorKind::NotFound, "no-checkpoint",
        fmt::format("{} has no checkpoint. `workspace-inspector checkpoint resume ID` needs none, and "
                    "`workspace-inspector checkpoint save` writes one.",
                    workspace.as_given.string()));
  }
  const std::shared_ptr<History> history = service.history();
  const std::string last = saved.state.last_session();
  const std::optional<std::string> id =
      last.empty() ? std::nullopt
                   : history->find_id([&](const std::string& each) { return fingerprint_of(each) == last; });
  std::optional<SessionFamily> family;
  if (id) family = history->family(*id, kForFacts);
  const bool has_log = family && !family->session.summary.about.why_no_figures();
  return resume(service, has_log ? &*family : nullptr, std::move(saved), workspace.as_given, parameters);
}

Json resumption_json(const Resumption& resumption) {
  const HandOff& hand_off = resumption.hand_off;
  const auto start_json = [](const Resumption::Start& start) {
    return Json::object({{"agent", start.agent}, {"program", start.program}, {"command", start.command}});
  };
  return Json::object({{"text", hand_off.text},
                       {"tokens", hand_off.tokens},
                       {"omittedLines", hand_off.omitted_lines},
                       {"omittedRequests", hand_off.omitted_requests},
                       {"shortenedRequests", hand_off.shortened_requests},
                       {"sessionId", text_or_null(resumption.session_id)},
                       {"folder", text_or_null(resumption.folder.native())},
                       {"starts", Json::array(resumption.starts, start_json)}});
}

}  // namespace wi::checkpoints
