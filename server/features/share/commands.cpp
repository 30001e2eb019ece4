#include <fmt/format.h>

#include <stdexcept>
#include <utility>

#include "app/session_lookup.h"
#include "features/share/export.h"
#include "features/share/feature.h"
#include "features/share/hidden_values.h"

namespace wi::share {
namespace {

std::string checked_export_format(const std::string& typed) {
  if (!export_format_named(typed)) throw std::invalid_argument("must be markdown, json or html");
  return typed;
}

std::string checked_entry_list(const std::string& typed) {
  if (!parse_entry_list(typed)) throw std::invalid_argument(fmt::format("must be {}", kEntryListForm));
  return typed;
}

ExportOptions export_options_of(const CommandLine& line, bool is_preview) {
  ExportOptions options(line.parameters);
  if (line.parameters.flag("noRedact", false)) {
    if (is_preview || line.parameters.flag("redact", false))
      throw wrong_usage(
          fmt::format("{} and --no-redact contradict each other", is_preview ? "--preview" : "--redact"));
    options.is_redacted = false;
  }
  if (is_preview) {
    options.is_redacted = true;
  } else if (line.format == OutputFormat::Json) {
    if (const std::optional<std::string> name = line.parameters.text("format");
        name && options.format != ExportFormat::Json)
      throw wrong_usage(fmt::format("--json and --format {} contradict each other", *name));
    options.format = ExportFormat::Json;
  }
  return options;
}

void run_export(const CommandLine& line) {
  const bool is_preview = line.parameters.flag("preview", false);
  const ExportOptions options = export_options_of(line, is_preview);
  const LiveConfig config = line.load_config();
  Service service(config, line.sample_mode());
  SessionFamily family =
      find_session_or_log(service, line.parameters.text("session").value_or(""), options.read_options());
  if (!is_preview)
    return write_export(service, std::move(family), options,
                        [](std::string_view text) { fmt::print("{}", text); });

  const Transcript transcript = read_transcript(service, std::move(family), options);
  fmt::print("{}", line.format == OutputFormat::Json
                       ? hidden_values_json(transcript, Page::everything()).text() + '\n'
                       : hidden_values_text(transcript));
}

}  // namespace

std::vector<Command> commands() {
  return {
      {HelpSection::Everyday,
       "export",
       "Print a conversation as Markdown, JSON or one HTML file",
       "latest --format html --entries 3,5-7 > session.html",
       {{"session", "session", "ID|LOGFILE", R"(An id, its start or end, "latest", or a log file)",
         Occurs::Required},
        kDemoOption,
        {"--format", "format", "FORMAT", "markdown (the default), json or html", Occurs::Optional,
         checked_export_format},
        {"--entries", "entries", "LIST", "Only these entries, counted from 0, such as 3,5-7",
         Occurs::Optional, checked_entry_list},
        {"--redact", "redact", nullptr, "Hide secrets and the home folder's name, as html does by default"},
        {"--no-redact", "noRedact", nullptr, "Hide nothing, even in html"},
        {"--preview", "preview", nullptr, "Only list what redaction would hide"}},
       CustomAction(run_export)},
  };
}

}  // namespace wi::share
