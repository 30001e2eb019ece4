#include <fmt/format.h>

#include <cstdio>
#include <system_error>

#include "api/sessions.h"
#include "base/log.h"
#include "cli/commands.h"
#include "cli/session_report.h"

namespace wi::cli {
namespace {

bool names_a_file(const std::string& typed) {
  return status_of(typed).value_or(FileStatus{}).kind == FileKind::Regular ||
         typed.find('/') != std::string::npos || typed.find(".jsonl") != std::string::npos;
}

SessionFamily read_family(const LiveConfig& config, const std::string& typed, api::SampleMode sample) {
  if (!names_a_file(typed)) {
    api::Service service(config, sample);
    const std::shared_ptr<History> history = service.history();
    return history->family(history->complete_id(typed), Page::everything());
  }
  try {
    return History::read_file(std::filesystem::absolute(typed).lexically_normal());
  } catch (const std::system_error& error) {
    throw Error(Fault::NotFound, "unreadable-log", fmt::format("Cannot read {}.", error.what()));
  }
}

}  // namespace

void show(const LiveConfig& config, const std::string& session, api::SampleMode sample, Format format) {
  SessionFamily family = read_family(config, session, sample);
  api::require_readable(family.session);
  if (format == Format::Text) {
    for (const Warning& warning : family.session.warnings) log::warning(warning.message);
    fmt::print("{}", session_report(family, Terminal::of_stdout()));
    return;
  }
  const Json body = Json::object({
      {"session", api::session_json(family.session)},
      {"usage", api::usage_json(family)},
      {"context", api::context_json(family.session)},
      {"outline", api::outline_json(family.session)},
  });
  std::puts(body.text().c_str());
}

}  // namespace wi::cli
