#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "app/formatting.h"
#include "app/session_lookup.h"
#include "base/calendar.h"
#include "base/text/text.h"
#include "cli/file_edits_text.h"
#include "cli/terminal.h"
#include "features/checkpoints/feature.h"
#include "features/checkpoints/operations.h"
#include "features/checkpoints/resume.h"
#include "features/checkpoints/status.h"

namespace wi::checkpoints {
namespace {

constexpr std::size_t kLatestShown = 5;

std::string reason_text(const SaveReason& reason) {
  const auto count = static_cast<std::int64_t>(reason.value);
  if (reason.code == "context-pressure")
    return fmt::format("the context is {:.0f}% full, and the setting is {}%", reason.value, reason.threshold);
  if (reason.code == "todo-finished")
    return fmt::format("{} finished since the last save", counted(count, "to-do"));
  return fmt::format("{} since the last {} save, and the setting is {}", counted(count, "tool call"),
                     tier_name(reason.tier), reason.threshold);
}

std::string due_lines(const CheckpointStatus& status) {
  if (!status.calls_since_save) return "";
  if (status.reasons.empty())
    return fact_line("Due", fmt::format("nothing; {} since the last full save",
                                        counted(*status.calls_since_save, "tool call")));
  std::string text = fact_line("Due", fmt::format("{0}: run `workspace-inspector checkpoint save --tier {0}`",
                                                  tier_name(status.reasons.front().tier)));
  for (const SaveReason& reason : status.reasons) text += fact_line("  because", reason_text(reason));
  return text;
}

std::string checkpoint_report(const CheckpointTarget& target, const CheckpointStatus& status,
                              const Terminal& terminal) {
  const Contents& contents = status.contents;
  std::string text =
      fact_line("Workspace", target.files.workspace().as_given.native()) +
      fact_line("Session", target.facts
                               ? fmt::format("{} ({})", target.facts->session_id, target.facts->agent)
                               : "none has worked here") +
      fact_line("Last saved",
                contents.state.updated_at() ? local_time(*contents.state.updated_at()) : "never") +
      due_lines(status);
  const auto add = [&](std::string_view title, auto&& items, const auto& to_line) {
    if (!std::ranges::empty(items)) text += '\n' + terminal.paint(Tone::Strong, printable(title)) + '\n';
    for (const auto& item : items) text += "  " + to_line(item) + '\n';
  };

  for (const Contents::StateSection& section : contents.state_sections) {
    add(section.title, section.lines,
        [&](const ParsedLine& parsed) { return printable(parsed.plain(contents.language)); });
  }
  add(fmt::format("Decisions ({})", contents.decisions.size()),
      contents.decisions | std::views::take(kLatestShown),
      [](const Decision& decision) { return printable(decision.day + "  " + unescaped(decision.title)); });
  add("Landmarks", contents.landmarks, [&](const Landmark& landmark) {
    const std::string line = printable(landmark.location + "  " + unescaped(landmark.purpose));
    return landmark.is_missing ? line + terminal.paint(Tone::Warning, "  (missing: the file is gone)") : line;
  });
  add(fmt::format("Archive ({})", status.archive_names.size()),
      status.archive_names | std::views::take(kLatestShown), printable);
  return text;
}

std::string run_save(Invocation& invocation) {
  const SaveResult saved = save_checkpoint(
      invocation.service, CheckpointTarget::for_command(invocation.service, invocation.parameters),
      invocation.parameters);
  return invocation.wants_json() ? save_result_json(saved).text() + '\n' : file_edits_text(saved.changes);
}

std::string run_init(Invocation& invocation) {
  const CheckpointTarget target = CheckpointTarget::of_folder(invocation.parameters);
  const FileEdits changes = create_starter_files(target, invocation.parameters);
  const std::string instructions = instructions_for_agents(target, invocation.parameters);
  if (invocation.wants_json())
    return file_edits_json(changes).with({{"instructions", instructions}}).text() + '\n';
  return fmt::format("{}\nAdd this to AGENTS.md or CLAUDE.md:\n\n{}", file_edits_text(changes), instructions);
}

std::string run_decide(Invocation& invocation) {
  return file_edits_output(
      record_decision(CheckpointTarget::of_folder(invocation.parameters), invocation.parameters,
                      invocation.service.config()->settings.redactor()),
      invocation.format);
}

std::string run_landmark(Invocation& invocation) {
  const FileEdits changes =
      record_landmark(CheckpointTarget::of_folder(invocation.parameters), invocation.parameters,
                      invocation.service.config()->settings.redactor());
  log_warnings(changes.warnings);
  return file_edits_output(changes, invocation.format);
}

std::string run_status(Invocation& invocation) {
  const CheckpointTarget target = CheckpointTarget::for_command(invocation.service, invocation.parameters);
  const CheckpointStatus status = checkpoint_status(invocation.service, target);
  if (invocation.wants_json()) return checkpoint_status_json(target, status).text() + '\n';
  log_warnings(status.contents.warnings);
  return checkpoint_report(target, status, Terminal::of_stdout());
}

Resumption resumption_for(Service& service, const Parameters& parameters) {
  const std::optional<std::string> typed = parameters.text("session");
  if (!typed)
    return resume_checkpoint(service, CheckpointTarget::of_folder(parameters).files.workspace(), parameters);
  const SessionFamily family = find_session_or_log(service, *typed, kForFacts);
  std::optional<RootFolder> workspace;
  const Path folder = family.session.summary.about.cwd.value_or("");
  if (parameters.text("workspace")) {
    workspace = CheckpointTarget::of_folder(parameters).files.workspace();
  } else if (const std::optional<Path> canonical = folder.empty() ? std::nullopt : canonical_folder(folder)) {
    workspace = {folder, *canonical};
  }
  return resume_session(service, family, workspace, parameters);
}

std::string run_resume(Invocation& invocation) {
  const Resumption resumption = resumption_for(invocation.service, invocation.parameters);
  std::vector<std::string_view> agents(resumption.starts.size());
  std::ranges::transform(resumption.starts, agents.begin(), &Resumption::Start::agent);
  const std::optional<std::size_t> start = invocation.parameters.choice("to", agents);
  if (invocation.wants_json()) return resumption_json(resumption).text() + '\n';
  return printable_lines(start ? resumption.starts[*start].command + '\n' : resumption.hand_off.text);
}

constexpr Option kSessionArgument{"session", "session", "ID",
                                  "A session or its log; by default the current folder's latest"};
constexpr Option kWorkspaceOption{"--workspace", "workspace", "DIR", "Another workspace"};
constexpr Option kLanguageOption{"--language", "language", "LANG",
                                 "en or zh, for new files; by default that of the others"};

}  // namespace

std::vector<Command> commands() {
  return {
      {HelpSection::Control, "checkpoint", "Save where the work stands, and hand it to a new session"},

      {"checkpoint",
       "save",
       "Write where a session's work stands into its workspace",
       R"(--tier archive --topic "rate limits")",
       {kSessionArgument,
        {"--tier", "tier", "TIER", "quick, full or archive; by default full, or archive with a topic"},
        {"--topic", "topic", "TEXT", "What the archive entry is about"},
        {"--preview", "preview", nullptr, "Only show the changes"},
        kLanguageOption,
        kWorkspaceOption},
       run_save},
      {"checkpoint",
       "status",
       "Show the state, and whether a save is due",
       "--json",
       {kSessionArgument, kWorkspaceOption},
       run_status},
      {"checkpoint",
       "resume",
       "Print a prompt that hands the work to a new session",
       "latest --to claude",
       {{"session", "session", "ID",
         "A session or its log; by default the one that last saved in this folder"},
        {"--budget", "budget", "N", "The most tokens; by default 2000"},
        {"--to", "to", "AGENT", "Print the command that starts claude or codex with it"},
        {"--language", "language", "LANG", "en or zh; by default that of the checkpoint"},
        kWorkspaceOption},
       run_resume},
      {"checkpoint",
       "init",
       "Make the starter files, and print the lines for AGENTS.md",
       "--language zh",
       {kLanguageOption, kWorkspaceOption},
       run_init},
      {"checkpoint",
       "decide",
       "Add to the decision log",
       R"("Use SQLite" --option SQLite --option Postgres --reasoning "No server")",
       {{"title", "title", "TITLE", "In a few words", Occurs::Required},
        {"--decision", "decision", "TEXT", "What was decided; by default the title"},
        {"--context", "context", "TEXT", "Why it had to be"},
        {"--option", "options", "TEXT...", "One that was considered; repeat for each"},
        {"--choice", "choice", "TEXT", "The one that was taken"},
        {"--reasoning", "reasoning", "TEXT", "Why"},
        {"--trade-offs", "tradeOffs", "TEXT", "What it gives up"},
        {"--reference", "references", "TEXT...", "A file or a link; repeat for each"},
        kLanguageOption,
        kWorkspaceOption},
       run_decide},
      {"checkpoint",
       "landmark",
       "Add to the map of the code",
       R"(src/main.ts:12 "Starts the server" --section entry)",
       {{"location", "location", "PATH", "A file, a folder or file:line", Occurs::Required},
        {"purpose", "purpose", "TEXT", "What it is for; or the pattern, or the issue", Occurs::Required},
        {"--section", "section", "NAME", "entry, logic (the default), config, pattern, testing or gotcha"},
        {"--notes", "notes", "TEXT", "More about it"},
        kLanguageOption,
        kWorkspaceOption},
       run_landmark},
  };
}

}  // namespace wi::checkpoints
