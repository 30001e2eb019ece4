#include <fmt/format.h>

#include <system_error>

#include "api/sessions.h"
#include "base/log.h"
#include "cli/commands.h"
#include "cli/session_report.h"

namespace wi::cli {
namespace {

SessionFamily read_file(const std::string& typed) {
  try {
    return History::read_file(std::filesystem::absolute(typed).lexically_normal());
  } catch (const std::system_error& error) {
    throw Error(Fault::NotFound, "unreadable-log", fmt::format("Cannot read {}.", error.what()));
  }
}

SessionFamily read_family(const LiveConfig& config, const std::string& typed, api::SampleMode sample) {
  if (status_of(typed).value_or(FileStatus{}).kind == FileKind::Regular) return read_file(typed);
  try {
    api::Service service(config, sample);
    const std::shared_ptr<History> history = service.history();
    return history->family(history->complete_id(typed), Page::everything());
  } catch (const Error& error) {
    // An id can hold a slash, but one that names no session was far more likely meant as a path.
    const bool looks_like_path =
        typed.find('/') != std::string::npos || typed.find(".jsonl") != std::string::npos;
    if (error.fault() != Fault::NotFound || !looks_like_path) throw;
    return read_file(typed);
  }
}

}  // namespace

void show(const LiveConfig& config, const std::string& session, api::SampleMode sample, Format format) {
  const SessionFamily family = read_family(config, session, sample);
  api::require_readable(family.session);
  if (format == Format::Text) {
    for (const Warning& warning : family.session.warnings) log::warning(warning.message);
    fmt::print("{}", session_report(family, Terminal::of_stdout()));
    return;
  }
  api::write_overview(family, [](std::string_view text) { fmt::print("{}", text); });
  fmt::print("\n");
}

}  // namespace wi::cli
