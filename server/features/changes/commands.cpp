#include <fmt/format.h>

#include "app/formatting.h"
#include "app/session_lookup.h"
#include "base/fs/atomic_write.h"
#include "base/log.h"
#include "base/process/platform.h"
#include "base/text/text.h"
#include "features/changes/blame.h"
#include "features/changes/feature.h"
#include "features/changes/patch_output.h"
#include "features/changes/session_changes.h"
#include "features/changes/undo.h"

namespace wi::changes {
namespace {

/// A relative path means the file in the current folder if there is one, and otherwise that in the session's.
std::string absolute_if_here(const std::string& typed) {
  return status_of(typed) ? platform::absolute_path(typed).native() : typed;
}

/// Standard output gets only the patch, so that it can be piped into `git apply`.
std::string run_diff(Invocation& invocation) {
  const SessionFamily family =
      find_session_or_log(invocation.service, *invocation.parameters.text("session"), kForChanges);
  SessionChanges changes(invocation.service, family, SessionChanges::Secrets::Skip);
  if (invocation.wants_json()) return changes_json(changes, invocation.parameters).text() + '\n';

  const std::optional<std::int64_t> entry = entry_parameter(invocation.parameters, family.session.summary);
  const bool is_for_person = platform::terminal_columns().has_value();
  const auto name_of = [&](const std::optional<std::string>& path) {
    return path ? std::optional(changes.workspace.name_of(*path)) : std::nullopt;
  };
  std::vector<Warning> warnings;
  std::string text;
  for (const ChangedFile& file : changes.select(entry, invocation.parameters.all("path"))) {
    const FilePatch patch{name_of(file.change.old_path), name_of(file.change.new_path), file.change.hunks};
    const std::string name = changes.workspace.name_of(file.path());
    std::ranges::move(warnings_about(file, name), std::back_inserter(warnings));
    if (patch.old_name == patch.new_name && patch.hunks.empty()) continue;
    if (is_for_person) {
      text += patch_for_terminal(patch, Terminal::of_stdout());
    } else if (Path(name).is_absolute() || Path(patch.old_name.value_or("")).is_absolute()) {
      warnings.push_back({"diff", name + " is outside the working folder, and is left out of the patch."});
    } else {
      text += patch_for_git(patch);
    }
  }
  if (text.empty()) warnings.push_back({"diff", "The log has no change to show."});
  if (!changes.workspace.root() && !text.empty())
    warnings.push_back(
        {"diff", "The working folder is gone or may not be read, so the files on disk were not compared."});
  if (const std::int64_t commands = count_commands(family, entry); commands > 0)
    warnings.push_back({"diff", fmt::format("The agent also ran {}. No log says what a command changed.",
                                            counted(commands, "command"))});
  if (const std::set<std::int64_t> entries = changes.entries();
      !entry && !entries.empty() && is_undone_entry(*entries.begin()))
    warnings.push_back(
        {"diff", fmt::format("Turns that were rewound also edited files. See them with --entry={}.",
                             *entries.begin())});
  log_warnings(warnings);
  return text;
}

std::string blame_text(const Blame& blame) {
  const Terminal terminal = Terminal::of_stdout();
  const std::size_t width = std::to_string(blame.line_count).size();
  std::string text;
  std::string last_heading;
  for (const BlamedLine& line : blame.lines) {
    std::string heading = "No log explains this";
    if (line.edit) {
      const SessionEdit& edit = blame.edits[*line.edit];
      heading = fmt::format("{}  {}  {}  turn {} (entry {})  {}", short_id(edit.session_id),
                            blame.sessions.at(edit.session_id).agent, time_or_dash(edit.time),
                            edit.place.turn, edit.place.entry, excerpt(edit.entry.summary, 60));
    }
    if (std::exchange(last_heading, heading) != heading)
      text += terminal.paint(line.edit ? Tone::Info : Tone::Faint, printable(heading)) + '\n';
    text += fmt::format("  {}  {}\n", terminal.paint(Tone::Faint, fmt::format("{:>{}}", line.number, width)),
                        printable_lines(line.text));
  }
  return text;
}

/// Editors and compilers write a place as FILE:LINE or FILE:LINE:COLUMN.
std::string run_blame(Invocation& invocation) {
  std::string typed = *invocation.parameters.text("file");
  std::optional<std::size_t> line;
  for (int part = 0; part < 2 && !status_of(typed); ++part) {
    if (typed.ends_with(':')) typed.pop_back();
    const std::size_t colon = typed.rfind(':');
    const std::optional<std::size_t> number =
        colon == std::string::npos ? std::nullopt : parse_count(typed.substr(colon + 1));
    if (!number) break;
    line = number;
    typed.resize(colon);
  }
  if (!is_ordinary_file(typed))
    throw Error(ErrorKind::NotFound, "unreadable", fmt::format("{} is not an ordinary file.", typed));
  const Path path = resolved_path(platform::absolute_path(typed));
  const std::string text =
      read_text_file(DirEntryHandle::make(path.parent_path(), path.filename().native())).value_or("");
  const Blame blame = blame_file(invocation.service, path, text, line);
  return invocation.wants_json() ? blame_json(blame).text() + '\n' : blame_text(blame);
}

std::string run_undo(Invocation& invocation) {
  const std::string id = invocation.service.history()->complete_id(*invocation.parameters.text("session"));
  const UndoReport report = undo(invocation.service, id, invocation.parameters);
  invocation.failure = report.failure();
  if (invocation.wants_json()) return undo_json(report).text() + '\n';

  log_warnings(report.warnings);
  const Terminal terminal = Terminal::of_stdout();
  std::string text;
  for (const auto& [subject, code, reason, title] : report.skipped)
    text += printable(fmt::format("Skipped {}: {}.", subject, reason)) + '\n';
  for (const auto& [subject, code, reason, title] : report.failed)
    text += report.failed.size() > 1 ? printable(fmt::format("{}: {}.", subject, reason)) + '\n' : "";
  if (invocation.failure) return text;
  for (const UndoReport::File& file : report.files) {
    const auto name_if = [&](bool exists) { return exists ? std::optional(file.name) : std::nullopt; };
    text +=
        report.is_preview
            ? patch_for_terminal({name_if(file.exists_now), name_if(file.exists_afterwards), file.hunks},
                                 terminal)
            : printable(fmt::format("{} {}", file.exists_afterwards ? "Restored" : "Removed", file.name)) +
                  '\n';
  }
  if (report.is_preview)
    return fmt::format("{}\nNothing has changed yet. To do exactly this, add: --force --plan {}\n", text,
                       report.plan);
  return fmt::format(
      "{}\n`trash restore {}` brings the edits back.\nThe agent still believes in its edits. Paste this to "
      "tell it:\n\n{}\n",
      text, report.trash_id, printable(report.message_for_agent));
}

}  // namespace

std::vector<Command> commands() {
  constexpr Option kEntry{"--entry", "entry", "INDEX", "Only this entry of the outline, counted from 0"};
  return {
      {HelpSection::Everyday,
       "diff",
       "Print what a session or one of its turns changed, as a patch",
       "latest --entry 0",
       {{"session", "session", "ID|LOGFILE", R"(An id, its start or end, "latest", or a log file)",
         Occurs::Required},
        kEntry,
        {"--file", "path", "FILE", "Only this file", Occurs::Repeatedly, absolute_if_here}},
       run_diff},
      {HelpSection::Everyday,
       "blame",
       "Say which session and prompt last wrote each line of a file",
       "README.md:12",
       {{"file", "file", "FILE[:LINE]", "A file, and perhaps one of its lines", Occurs::Required}},
       run_blame},
      {HelpSection::Control,
       "undo",
       "Take back a turn's edits, and keep all later work",
       "latest --entry 0",
       {{"session", "session", "ID", R"(An id, its start or end, or "latest")", Occurs::Required},
        kEntry,
        {"--file", "paths", "FILE", "Only this file. Without --entry, all the session's edits of it",
         Occurs::Repeatedly, absolute_if_here},
        {"--even-if-open", "evenIfOpen", nullptr, "Even though its turn has not ended, as after a crash"},
        {"--plan", "plan", "PLAN", "Only if it would do what the preview with this plan showed"},
        kForceOption},
       run_undo},
  };
}

}  // namespace wi::changes
