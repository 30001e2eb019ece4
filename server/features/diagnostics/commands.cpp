#include "features/storage/commands.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/formatting.h"
#include "base/text/text.h"
#include "features/diagnostics/doctor.h"
#include "features/diagnostics/feature.h"

namespace wi::diagnostics {
namespace {

std::string labelled_line(std::string_view label, const std::string& text) {
  return printable(fmt::format("  {:<11}{}", label, text)) + '\n';
}

std::string agent_lines(const DoctorReport::AgentTotals& totals) {
  const std::string counts = fmt::format("{}, {}, {}", counted(totals.sessions, "session"),
                                         counted(totals.subagents, "subagent"), size_text(totals.bytes));
  const bool has_any = totals.has_log_folder || totals.sessions > 0;
  return labelled_line(totals.agent->name(), totals.agent->log_folder()) +
         labelled_line("", has_any ? counts : "not there");
}

std::string unknown_kind_line(const DoctorReport::UnknownKind& unknown) {
  const std::string version =
      unknown.agent_version.empty() ? "" : fmt::format(" of version {}", unknown.agent_version);
  return labelled_line(unknown.agent,
                       fmt::format(R"("{}": {} in {}{})", unknown.kind, counted(unknown.lines, "line"),
                                   counted(unknown.logs, "log"), version));
}

std::string run_doctor(Invocation& invocation) {
  const DoctorReport report = make_doctor_report(invocation.service);
  if (invocation.wants_json()) return doctor_json(report).text() + '\n';

  const Terminal terminal = Terminal::of_stdout();
  const auto heading = [&](std::string_view title, Tone tone = Tone::Strong) {
    return '\n' + terminal.paint(tone, title) + '\n';
  };
  const Config& config = *report.config;
  std::string text = terminal.paint(Tone::Strong, fmt::format("Workspace Inspector {}", kVersion)) + '\n';
  text += labelled_line(
      "config", config.file.string() + (config.file_exists ? "" : " (not there, so the defaults apply)"));
  text += labelled_line(
      "state", fmt::format("{} ({})", config.settings.state_dir.string(), size_text(report.state_bytes)));

  text += labelled_line("prices", price_age_text(*report.prices));
  text += heading("Where it looked");
  for (const auto& totals : report.agents) text += agent_lines(totals);

  text += heading("Which agents heed breakpoints");
  for (const breakpoints::Enforcement& each : report.enforcement)
    text += labelled_line(each.agent, breakpoints::enforcement_text(each));

  text += '\n' + storage::storage_tables(report.storage, terminal);

  if (!report.damaged_sessions.empty()) text += heading("Logs that could not be read in full", Tone::Warning);
  for (const Session& session : report.damaged_sessions) {
    text += labelled_line(session.agent->name(), session.log);
    for (const Warning& warning : session.summary.about.warnings())
      text += labelled_line("", warning.message);
  }
  if (!report.copies.empty())
    text += heading("Sessions with several copies, of which the one with the most history is used",
                    Tone::Warning);
  for (const DoctorReport::Copies& copies : report.copies) {
    text += labelled_line(copies.agent, copies.id) + labelled_line("  used", copies.used_log);
    for (const std::string& other : copies.other_logs) text += labelled_line("  not used", other);
  }
  if (!report.unknown_kinds.empty())
    text += heading("Unknown kinds of line, which were skipped", Tone::Warning);
  for (const DoctorReport::UnknownKind& unknown : report.unknown_kinds) text += unknown_kind_line(unknown);
  if (!report.unpriced_models.empty()) {
    text += heading("Models without a price", Tone::Warning);
    text +=
        "  " +
        printable(fmt::format(R"({}. `prices update` may find them, and `prices set` gives them your own.)",
                              models_text(report.unpriced_models))) +
        '\n';
  }
  if (!report.warnings.empty()) text += heading("Warnings", Tone::Warning);
  for (const Warning& warning : report.warnings) text += "  " + printable(warning.message) + '\n';
  return report.damaged_sessions.empty() ? text + "\nEvery log that was found could be read.\n" : text;
}

}  // namespace

std::vector<Command> commands() {
  return {
      {HelpSection::Setup,
       "doctor",
       "Say where it looked, what it found, what could be freed, and what it could not read",
       "--json",
       {},
       run_doctor},
  };
}

}  // namespace wi::diagnostics
