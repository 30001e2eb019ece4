#include "features/storage/commands.h"

#include <fmt/format.h>

#include <map>

#include "app/formatting.h"
#include "app/parameters.h"
#include "base/calendar.h"
#include "base/text/text.h"
#include "cli/table.h"
#include "cli/terminal.h"
#include "features/storage/disk_usage.h"
#include "features/storage/feature.h"
#include "features/storage/operations.h"
#include "features/storage/trash_list.h"

namespace wi::storage {
namespace {

std::string file_count(const DiskUsage& disk_usage) {
  return with_separators(static_cast<std::int64_t>(disk_usage.files));
}

std::string disk_usage_table(const StorageReport& storage, const Terminal& terminal) {
  Table table(
      {{"Disk use"}, {"Size", Table::Fit::Right}, {"Files", Table::Fit::Right}, {"", Table::Fit::Shrink}});
  const auto whole = static_cast<double>(std::max<std::uint64_t>(1, storage.total.bytes));
  for (const StorageReport::AgentTotals& agent : storage.agents) {
    if (agent.total.files == 0) continue;
    table.add({{agent.name, Tone::Strong},
               {size_text(agent.total.bytes), Tone::Strong},
               {file_count(agent.total)},
               {agent.home, Tone::Faint}});
    for (const auto& [category, disk_usage] : agent.by_category) {
      if (disk_usage.files == 0) continue;
      table.add({{fmt::format("  {}", category_name(category))},
                 {size_text(disk_usage.bytes)},
                 {file_count(disk_usage)},
                 {bar_cells(100 * static_cast<double>(disk_usage.bytes) / whole, 20), Tone::Info}});
    }
  }
  table.add(
      {{"Total", Tone::Strong}, {size_text(storage.total.bytes), Tone::Strong}, {file_count(storage.total)}});
  return table.text(terminal);
}

std::string largest_table(const StorageReport& storage, const Terminal& terminal) {
  Table table({{"Largest"},
               {"Size", Table::Fit::Right},
               {"Title", Table::Fit::Shrink},
               {"Project", Table::Fit::Shrink},
               {"Agent"},
               {"Last activity"}});
  for (const StorageReport::SessionTotals& session : storage.largest) {
    table.add({{short_id(session.id), Tone::Faint},
               {size_text(session.disk_usage.bytes)},
               session.is_leftover ? Table::Cell{"(files of a session that is gone)", Tone::Faint}
                                   : Table::Cell{session.title},
               {std::string(project_name(session.project_folder))},
               {session.agent},
               {time_or_dash(session.updated_at)}});
  }
  const std::string others =
      storage.other_count == 0 ? "" : fmt::format(" and {} empty, hidden or left over", storage.other_count);
  return fmt::format("{}{}{}: {}.\n", table.text(terminal),
                     counted(static_cast<std::int64_t>(storage.session_count), "session"), others,
                     disk_usage_text(storage.matching));
}

std::string suggestions_table(const StorageReport& storage, const Terminal& terminal) {
  const std::vector<Suggestion> suggestions = suggestions_for(storage);
  if (suggestions.empty() && storage.trash.files == 0) return "There is nothing to clean.\n";
  Table table({{"Could be freed", Table::Fit::Right}, {"Files", Table::Fit::Right}, {"Preview it with"}});
  const auto add = [&](const DiskUsage& disk_usage, const std::string& command) {
    table.add({{size_text(disk_usage.bytes)}, {file_count(disk_usage)}, {"workspace-inspector " + command}});
  };
  for (const Suggestion& suggestion : suggestions) add(suggestion.disk_usage, suggestion.command());
  if (storage.trash.files > 0) add(storage.trash, "trash empty");
  return table.text(terminal);
}

std::string run_show_storage(Invocation& invocation) {
  const StorageReport storage = measure_storage(invocation.service, invocation.parameters);
  if (invocation.wants_json()) return storage_json(storage).text() + '\n';
  log_warnings(storage.warnings);
  return storage_tables(storage, Terminal::for_table());
}

std::string run_show_trash(Invocation& invocation) {
  const TrashList trash = list_trash(invocation.service, invocation.parameters);
  if (invocation.wants_json()) return trash_json(trash).text() + '\n';
  log_warnings(trash.warnings);
  if (trash.items.empty())
    return list_trash(invocation.service, {}).items.empty() ? "The trash is empty.\n"
                                                            : "Nothing in the trash fits.\n";

  Table table({{"Id"},
               {"Title", Table::Fit::Shrink},
               {"Project", Table::Fit::Shrink},
               {"Agent"},
               {"Deleted"},
               {"Size", Table::Fit::Right},
               {"Files", Table::Fit::Right}});
  for (const TrashedSession& item : trash.items) {
    table.add({{item.id, Tone::Faint},
               {(item.undo_of.empty() ? "" : "Edits undone: ") + item.title},
               {std::string(project_name(item.project_folder))},
               {item.agent},
               {local_time(item.deleted_at)},
               {size_text(item.disk_usage.bytes)},
               {file_count(item.disk_usage)}});
  }
  return fmt::format("{}\nThe trash holds {}.\n", table.text(Terminal::for_table()),
                     disk_usage_text(trash.disk_usage));
}

/// The words of a report's last line: a verb, then the total, then the closing note unless it is a preview.
struct ReportWording {
  std::string_view preview_verb;
  std::string_view done_verb;
  std::string closing_note;
  bool lists_files = true;
};

std::string handled_lines(const OperationReport::Handled& handled, bool lists_files,
                          const Terminal& terminal) {
  const std::string name = printable(handled.id.empty() ? handled.agent : handled.id);
  const std::string details =
      fmt::format("{}  {}", handled.id.empty() ? "" : handled.agent, excerpt(handled.title, 60));
  const std::string size = lists_files ? "" : fmt::format("{:>8}  ", size_text(disk_usage_of(handled).bytes));
  std::string text =
      fmt::format("{}{}  {}", size, terminal.paint(Tone::Strong, name), printable(trim(details)));
  text = text.erase(text.find_last_not_of(' ') + 1) + '\n';
  if (!lists_files) return text;

  for (const auto& [path, bytes] : handled.files)
    text += fmt::format("{:>15}  {}\n", with_separators(static_cast<std::int64_t>(bytes)) + " B",
                        printable(path));
  std::map<std::string_view, std::int64_t> counts;
  for (const std::string& store : handled.records) ++counts[store];
  for (const auto& [store, count] : counts)
    text += fmt::format("{:>15}  in {}\n", count == 1 ? "its row" : counted(count, "row"), printable(store));
  return text;
}

/// Limits the lines for each reason, because a repeated restore can skip thousands of files for the same one.
std::string problem_lines(std::string_view label, Tone tone,
                          const std::vector<OperationReport::Problem>& problems, const Terminal& terminal) {
  constexpr std::int64_t kMaxLinesPerReason = 20;
  std::map<std::string_view, std::int64_t> counts;
  std::string text;
  const auto add = [&](const std::string& subject, std::string_view reason) {
    text += terminal.paint(tone, label) + printable(fmt::format(" {}: {}.", subject, reason)) + '\n';
  };
  for (const OperationReport::Problem& problem : problems) {
    if (++counts[problem.reason] <= kMaxLinesPerReason)
      add(titled_name(problem.subject, problem.title), problem.reason);
  }
  for (const auto& [reason, count] : counts) {
    if (count > kMaxLinesPerReason)
      add(fmt::format("{} more, which --json lists", with_separators(count - kMaxLinesPerReason)), reason);
  }
  return text;
}

std::string total_line(const OperationReport& report, const ReportWording& wording) {
  if (report.handled.empty())
    return report.failed.empty() && report.skipped.empty() ? "There is nothing to do.\n"
                                                           : "Nothing was changed.\n";
  std::int64_t rows = 0;
  for (const OperationReport::Handled& handled : report.handled) rows += std::ssize(handled.records);
  const std::string total =
      disk_usage_text(report.disk_usage()) + (rows > 0 ? " and " + counted(rows, "row") : "");
  if (report.is_preview)
    return fmt::format("{} {}. Nothing was changed: add --force to do it.\n", wording.preview_verb, total);
  return fmt::format("{} {}.{}\n", wording.done_verb, total, printable(wording.closing_note));
}

std::string report_output(const OperationReport& report, const ReportWording& wording,
                          Invocation& invocation) {
  invocation.failure = failure_of(report);
  if (invocation.wants_json()) return report_json(report).text() + '\n';

  const Terminal terminal = Terminal::of_stdout();
  std::string text;
  for (const OperationReport::Handled& handled : report.handled)
    text += handled_lines(handled, wording.lists_files, terminal);
  text += problem_lines("Skipped", Tone::Faint, report.skipped, terminal);
  text += problem_lines(report.is_preview ? "Refused" : "Not done", Tone::Error, report.failed, terminal);
  for (const Warning& warning : report.warnings)
    text += terminal.paint(Tone::Warning, "Warning") + ' ' + printable(warning.message) + '\n';
  return text + (text.empty() ? "" : "\n") + total_line(report, wording);
}

ReportWording trash_wording() {
  return {"Would move to the trash", "Moved to the trash",
          " `trash restore ID` undoes it, and `trash empty` frees the space."};
}

ReportWording erase_wording() {
  return {"Would remove for good", "Removed for good"};
}

std::string run_delete_sessions(Invocation& invocation) {
  return report_output(delete_sessions(invocation.service, invocation.parameters), trash_wording(),
                       invocation);
}

std::string run_clean(Invocation& invocation) {
  const OperationReport report = clean(invocation.service, invocation.parameters);
  return report_output(report, report.uses_trash ? trash_wording() : erase_wording(), invocation);
}

std::string run_restore_from_trash(Invocation& invocation) {
  return report_output(restore_from_trash(invocation.service, invocation.parameters),
                       {.done_verb = "Restored"}, invocation);
}

std::string run_empty_trash(Invocation& invocation) {
  return report_output(empty_trash(invocation.service, invocation.parameters), erase_wording(), invocation);
}

std::string run_back_up(Invocation& invocation) {
  const std::string where =
      fmt::format(" They are in {}.", invocation.parameters.text("output").value_or(""));
  return report_output(back_up(invocation.service, invocation.parameters),
                       {.done_verb = "Backed up", .closing_note = where, .lists_files = false}, invocation);
}

std::string run_restore_backup(Invocation& invocation) {
  return report_output(restore_backup(invocation.service, invocation.parameters),
                       {.done_verb = "Restored", .lists_files = false}, invocation);
}

std::string run_migrate(Invocation& invocation) {
  return report_output(migrate(invocation.service, invocation.parameters),
                       {.done_verb = "Copied", .lists_files = false}, invocation);
}

constexpr Option kTextOption{"--text", "q", "WORDS",
                             "Only sessions with these words in their title, id or folder"};
constexpr Option kIdsArgument{"ids", "ids", "ID...", "Each an id, or its start or end", Occurs::Required};

std::vector<Option> storage_options() {
  return {kAgentOption,
          kProjectOption,
          kExactProjectOption,
          kTextOption,
          {"--older-than,--until", "until", "AGE",
           "Only sessions last active by then, such as 30d or 2026-03-01"},
          kSinceOption,
          kTimezoneOption,
          {"--top", "limit", "N", "How many of the largest sessions; by default 10"}};
}

}  // namespace

std::string storage_tables(const StorageReport& storage, const Terminal& terminal) {
  const std::string largest = storage.largest.empty() ? "" : largest_table(storage, terminal) + '\n';
  return disk_usage_table(storage, terminal) + '\n' + largest + suggestions_table(storage, terminal);
}

std::vector<Command> commands() {
  return {
      {HelpSection::Storage, "storage", "Say what takes up disk, and what could be freed", "--top 20",
       storage_options(), run_show_storage},
      {"trash",
       "list",
       "List what is in the trash",
       "--json",
       {kAgentOption, kProjectOption, kExactProjectOption, kTextOption},
       run_show_trash},
      {HelpSection::Storage, "trash", "List, restore or empty what was deleted"},

      {"sessions",
       "delete",
       "Move sessions to the trash, with their subagents",
       "4f2a9c1e --force",
       {kIdsArgument,
        {"--record-only", "recordOnly", nullptr, "Only its logs and its rows; its artifacts stay"},
        {"--artifacts-only", "artifactsOnly", nullptr, "Only its artifacts; the session stays"},
        {"--even-if-open", "evenIfOpen", nullptr, "Also if its last turn has not ended, as after a crash"},
        kForceOption},
       run_delete_sessions},
      {HelpSection::Storage,
       "clean",
       "Remove what agents no longer need",
       "logs --keep-days 14",
       {{"kind", "kind", "KIND", "cache, logs, crashes, artifacts or stale", Occurs::Required},
        {"--keep-days", "keepDays", "N",
         "Keep what changed within N days: by default 7 for logs, 30 for artifacts, else 0"},
        kAgentOption,
        kForceOption},
       run_clean},
      {"trash", "restore", "Put sessions back", "4f2a9c1e", {kIdsArgument}, run_restore_from_trash},
      {"trash",
       "empty",
       "Remove what is in the trash for good",
       "--force",
       {{"ids", "ids", "ID...", "Only these"}, kForceOption},
       run_empty_trash},
      {HelpSection::Storage,
       "backup",
       "Write sessions to a new archive",
       "all --output sessions.tar.zst",
       {{"ids", "ids", "ID...", R"(Each an id, or its start or end; or "all")", Occurs::Required},
        {"-o,--output", "output", "FILE", "The archive: tar with zstd", Occurs::Required},
        kAgentOption},
       run_back_up},
      {HelpSection::Storage,
       "restore",
       "Put back the sessions of a backup, overwriting nothing",
       "sessions.tar.zst",
       {{"file", "file", "FILE", "An archive from `backup`, or a backup folder of workbuddy-manager's",
         Occurs::Required}},
       run_restore_backup},
      {HelpSection::Storage,
       "migrate",
       "Copy each artifact folder in one folder to another, and keep the source",
       "old/brain new/brain",
       {{"source", "source", "SRC", "The folder that holds them", Occurs::Required},
        {"target", "target", "DST", "Where they go; those that it has are skipped", Occurs::Required}},
       run_migrate},
  };
}

}  // namespace wi::storage
