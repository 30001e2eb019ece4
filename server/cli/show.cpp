#include <fmt/format.h>

#include <system_error>

#include "api/sessions.h"
#include "cli/commands.h"
#include "cli/report_rows.h"
#include "cli/session_report.h"

namespace wi::cli {
namespace {

SessionFamily read_file(api::Service& service, const std::string& typed, const Wanted& wanted) {
  try {
    return History::read_file(std::filesystem::absolute(typed).lexically_normal(), wanted,
                              service.window_of());
  } catch (const std::system_error& error) {
    throw Error(Fault::NotFound, "unreadable-log", fmt::format("Cannot read {}.", error.what()));
  }
}

/// `service` holds the sample, so it must last for as long as the session's log is to be read.
SessionFamily read_family(api::Service& service, const std::string& typed, const Wanted& wanted) {
  if (status_of(typed).value_or(FileStatus{}).kind == FileKind::Regular)
    return read_file(service, typed, wanted);
  try {
    const std::shared_ptr<History> history = service.history();
    return history->family(history->complete_id(typed), wanted);
  } catch (const Error& error) {
    // An id can hold a slash, but one that names no session was far more likely meant as a path.
    const bool looks_like_path =
        typed.find('/') != std::string::npos || typed.find(".jsonl") != std::string::npos;
    if (error.fault() != Fault::NotFound || !looks_like_path) throw;
    return read_file(service, typed, wanted);
  }
}

void print(std::string_view text) {
  fmt::print("{}", text);
}

}  // namespace

void show(const LiveConfig& config, const std::string& session, api::SampleMode sample, Format format) {
  api::Service service(config, sample);
  const Wanted wanted = format == Format::Text ? Wanted::everything() : Wanted{.outline = Page::everything()};
  const SessionFamily family = read_family(service, session, wanted);
  api::require_readable(family.session);
  if (format == Format::Text) {
    log_warnings(family.session.warnings);
    print(session_report(family, config.current()->settings, Terminal::of_stdout()));
    return;
  }
  api::write_overview(family, print);
  print("\n");
}

void export_session(const LiveConfig& config, const std::string& session, api::SampleMode sample,
                    api::ExportFormat format) {
  api::Service service(config, sample);
  api::write_export(read_family(service, session, api::kForExport), config.current()->settings, format,
                    print);
}

}  // namespace wi::cli
