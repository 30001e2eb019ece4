#include <fmt/format.h>

#include "api/sessions.h"
#include "cli/commands.h"
#include "cli/report_rows.h"
#include "cli/session_report.h"

namespace wi::cli {
namespace {

void print(std::string_view text) {
  fmt::print("{}", text);
}

}  // namespace

void show(const LiveConfig& config, const std::string& session, api::SampleMode sample, Format format) {
  api::Service service(config, sample);
  const Wanted wanted = format == Format::Text ? Wanted::everything() : Wanted{.outline = Page::everything()};
  const SessionFamily family = api::read_family(service, session, wanted);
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
  api::write_export(api::read_family(service, session, api::kForExport), config.current()->settings, format,
                    print);
}

}  // namespace wi::cli
