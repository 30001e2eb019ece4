#include "api/checkpoints.h"

#include <fmt/format.h>

#include "base/text.h"
#include "cli/changes.h"
#include "cli/checkpoint_status.h"
#include "cli/query_commands.h"
#include "cli/report_rows.h"

namespace wi::cli {
namespace {

using api::Desk;

std::string save(Invocation& invocation) {
  const api::Saved saved =
      api::save_checkpoint(invocation.service, Desk::for_command(invocation.service, invocation.parameters),
                           invocation.parameters);
  return invocation.format == Format::Json ? api::saved_json(saved).text() + '\n'
                                           : changes_text(saved.changes);
}

std::string init(Invocation& invocation) {
  const Desk desk = Desk::here(invocation.parameters);
  const api::Changes changes = api::start_checkpoints(desk, invocation.parameters);
  const std::string instructions = api::instructions_for_agents(desk, invocation.parameters);
  if (invocation.format == Format::Json)
    return api::changes_json(changes).with({{"instructions", instructions}}).text() + '\n';
  return fmt::format("{}\nAdd this to AGENTS.md or CLAUDE.md:\n\n{}", changes_text(changes), instructions);
}

std::string decide(Invocation& invocation) {
  return tell_changes(api::record_decision(Desk::here(invocation.parameters), invocation.parameters),
                      invocation.format);
}

std::string landmark(Invocation& invocation) {
  const api::Changes changes = api::record_landmark(Desk::here(invocation.parameters), invocation.parameters);
  log_warnings(changes.warnings);
  return tell_changes(changes, invocation.format);
}

std::string status(Invocation& invocation) {
  const Desk desk = Desk::for_command(invocation.service, invocation.parameters);
  const api::CheckpointStatus found = api::checkpoint_status(invocation.service, desk);
  if (invocation.format == Format::Json) return api::checkpoint_status_json(desk, found).text() + '\n';
  log_warnings(found.contents.warnings);
  return checkpoint_report(desk, found, Terminal::of_stdout());
}

std::string resume(Invocation& invocation) {
  const checkpoints::HandOff prompt =
      api::hand_off(invocation.service, Desk::here(invocation.parameters), invocation.parameters);
  return invocation.format == Format::Json ? api::hand_off_json(prompt).text() + '\n'
                                           : printable_lines(prompt.text);
}

constexpr Option kSessionArgument{"session", "session", "ID",
                                  "A session or its log; by default the current folder's latest"};
constexpr Option kWorkspaceOption{"--workspace", "workspace", "DIR", "Another workspace"};
constexpr Option kLanguageOption{"--language", "language", "LANG",
                                 "en or zh, for new files; by default that of the others"};

}  // namespace

std::vector<QueryCommand> checkpoint_commands() {
  return {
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
       save},
      {"checkpoint",
       "status",
       "Show the state, and whether a save is due",
       "--json",
       {kSessionArgument, kWorkspaceOption},
       status},
      {"checkpoint",
       "resume",
       "Print a prompt that hands the work to a new session",
       "--budget 1000",
       {{"--budget", "budget", "N", "The most tokens; by default 2000"}, kWorkspaceOption},
       resume},
      {"checkpoint",
       "init",
       "Make the starter files, and print the lines for AGENTS.md",
       "--language zh",
       {kLanguageOption, kWorkspaceOption},
       init},
      {"checkpoint",
       "decide",
       "Add to the decision log",
       R"("Use SQLite" --option SQLite --option Postgres --reasoning "No server")",
       {{"title", "title", "TITLE", "In a few words", Need::Required},
        {"--decision", "decision", "TEXT", "What was decided; by default the title"},
        {"--context", "context", "TEXT", "Why it had to be"},
        {"--option", "options", "TEXT...", "One that was considered; repeat for each"},
        {"--choice", "choice", "TEXT", "The one that was taken"},
        {"--reasoning", "reasoning", "TEXT", "Why"},
        {"--trade-offs", "tradeOffs", "TEXT", "What it gives up"},
        {"--reference", "references", "TEXT...", "A file or a link; repeat for each"},
        kLanguageOption,
        kWorkspaceOption},
       decide},
      {"checkpoint",
       "landmark",
       "Add to the map of the code",
       R"(src/main.ts:12 "Starts the server" --section entry)",
       {{"location", "location", "PATH", "A file, a folder or file:line", Need::Required},
        {"purpose", "purpose", "TEXT", "What it is for; or the pattern, or the issue", Need::Required},
        {"--section", "section", "NAME", "entry, logic (the default), config, pattern, testing or gotcha"},
        {"--notes", "notes", "TEXT", "More about it"},
        kLanguageOption,
        kWorkspaceOption},
       landmark},
  };
}

}  // namespace wi::cli
