#include "api/doctor.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "api/health.h"
#include "api/wording.h"
#include "base/text.h"
#include "cli/query_commands.h"
#include "cli/storage.h"

namespace wi::cli {
namespace {

std::string line(std::string_view label, const std::string& text) {
  return printable(fmt::format("  {:<11}{}", label, text)) + '\n';
}

std::string agent_lines(const api::Findings::OfAgent& found) {
  const std::string counts =
      fmt::format("{}, {}, {}", api::counted(found.sessions, "session"),
                  api::counted(found.subagents, "subagent"), api::size_text(found.bytes));
  const bool has_any = found.has_log_folder || found.sessions > 0;
  return line(found.agent->name(), found.agent->log_folder()) + line("", has_any ? counts : "not there");
}

std::string doctor(Invocation& invocation) {
  const api::Findings findings = api::examine(invocation.service);
  if (invocation.format == Format::Json) return api::findings_json(findings).text() + '\n';

  const Terminal terminal = Terminal::of_stdout();
  const auto heading = [&](std::string_view title, Tone tone = Tone::Strong) {
    return '\n' + terminal.paint(tone, title) + '\n';
  };
  const Config& config = *findings.config;
  std::string text =
      terminal.paint(Tone::Strong, fmt::format("Workspace Inspector {}", api::version())) + '\n';
  text += line("config",
               config.file.string() + (config.file_exists ? "" : " (not there, so the defaults apply)"));
  text += line("state", fmt::format("{} ({})", config.settings.state_dir.string(),
                                    api::size_text(findings.state_bytes)));

  text += heading("Where it looked");
  for (const auto& found : findings.agents) text += agent_lines(found);

  text += '\n' + storage_report(findings.storage, terminal);

  if (!findings.troubled.empty()) text += heading("Logs that could not be read in full", Tone::Caution);
  for (const Session& session : findings.troubled) {
    text += line(session.agent->name(), session.log);
    for (const Warning& warning : session.summary.about.warnings()) text += line("", warning.message);
  }
  if (!findings.unpriced_models.empty()) {
    text += heading("Models without a price", Tone::Caution);
    text += "  " +
            printable(fmt::format(R"({}. Add them to "prices" in the config file.)",
                                  api::models_text(findings.unpriced_models))) +
            '\n';
  }
  if (!findings.warnings.empty()) text += heading("Warnings", Tone::Caution);
  for (const Warning& warning : findings.warnings) text += "  " + printable(warning.message) + '\n';
  return findings.troubled.empty() ? text + "\nEvery log that was found could be read.\n" : text;
}

}  // namespace

QueryCommand doctor_command() {
  return {nullptr,
          "doctor",
          "Say where it looked, what it found, what could be freed, and what it could not read",
          "--json",
          {},
          doctor};
}

}  // namespace wi::cli
