#include "api/housekeeping.h"

#include <fmt/format.h>

#include <map>

#include "api/wording.h"
#include "base/text.h"
#include "cli/query_commands.h"
#include "cli/terminal.h"

namespace wi::cli {
namespace {

using api::Report;

/// How a command tells what it did. The total follows `would` or `did`, and `aftermath` follows that.
struct Telling {
  std::string_view would;
  std::string_view did;
  std::string aftermath;
  bool lists_files = true;
};

std::string handled_lines(const Report::Handled& handled, bool lists_files, const Terminal& terminal) {
  const std::string name = printable(handled.id.empty() ? handled.agent : handled.id);
  const std::string about =
      fmt::format("{}  {}", handled.id.empty() ? "" : handled.agent, excerpt(handled.title, 60));
  const std::string size =
      lists_files ? "" : fmt::format("{:>8}  ", api::size_text(housekeeping::amount_of(handled).bytes));
  std::string text =
      fmt::format("{}{}  {}", size, terminal.paint(Tone::Strong, name), printable(trim(about)));
  text = text.erase(text.find_last_not_of(' ') + 1) + '\n';
  if (!lists_files) return text;

  for (const auto& [path, bytes] : handled.files)
    text += fmt::format("{:>15}  {}\n", api::with_separators(static_cast<std::int64_t>(bytes)) + " B",
                        printable(path));
  for (const std::string& store : handled.records)
    text += fmt::format("{:>15}  in {}\n", "its row", printable(store));
  return text;
}

/// A second run of a restore skips thousands of files for one reason.
std::string remark_lines(std::string_view label, Tone tone, const std::vector<Report::Remark>& remarks,
                         const Terminal& terminal) {
  constexpr std::int64_t kMostForOneReason = 20;
  std::map<std::string_view, std::int64_t> counts;
  std::string text;
  const auto add = [&](const std::string& subject, std::string_view reason) {
    text += terminal.paint(tone, label) + printable(fmt::format(" {}: {}.", subject, reason)) + '\n';
  };
  for (const Report::Remark& remark : remarks) {
    if (++counts[remark.reason] <= kMostForOneReason) add(remark.subject, remark.reason);
  }
  for (const auto& [reason, count] : counts) {
    if (count > kMostForOneReason)
      add(fmt::format("{} more, which --json lists", api::with_separators(count - kMostForOneReason)),
          reason);
  }
  return text;
}

std::string total_line(const Report& report, const Telling& telling) {
  if (report.handled.empty())
    return report.failed.empty() && report.skipped.empty() ? "There is nothing to do.\n"
                                                           : "Nothing was changed.\n";
  std::int64_t rows = 0;
  for (const Report::Handled& handled : report.handled) rows += std::ssize(handled.records);
  const std::string total =
      api::amount_text(report.amount()) + (rows > 0 ? " and " + api::counted(rows, "row") : "");
  if (report.is_preview)
    return fmt::format("{} {}. Nothing was changed: add --force to do it.\n", telling.would, total);
  return fmt::format("{} {}.{}\n", telling.did, total, printable(telling.aftermath));
}

std::string tell(const Report& report, const Telling& telling, Invocation& invocation) {
  invocation.failure = api::failure_of(report);
  if (invocation.format == Format::Json) return api::report_json(report).text() + '\n';

  const Terminal terminal = Terminal::of_stdout();
  std::string text;
  for (const Report::Handled& handled : report.handled)
    text += handled_lines(handled, telling.lists_files, terminal);
  text += remark_lines("Skipped", Tone::Faint, report.skipped, terminal);
  text += remark_lines(report.is_preview ? "Refused" : "Not done", Tone::Alarm, report.failed, terminal);
  for (const Warning& warning : report.warnings)
    text += terminal.paint(Tone::Caution, "Warning") + ' ' + printable(warning.message) + '\n';
  return text + (text.empty() ? "" : "\n") + total_line(report, telling);
}

Telling of_trashing() {
  return {"Would move to the trash", "Moved to the trash",
          " `trash restore ID` undoes it, and `trash empty` frees the space."};
}

Telling of_erasing() {
  return {"Would remove for good", "Removed for good"};
}

std::string delete_sessions(Invocation& invocation) {
  return tell(api::delete_sessions(invocation.service, invocation.parameters), of_trashing(), invocation);
}

std::string clean(Invocation& invocation) {
  const Report report = api::clean(invocation.service, invocation.parameters);
  return tell(report, report.uses_trash ? of_trashing() : of_erasing(), invocation);
}

std::string restore_from_trash(Invocation& invocation) {
  return tell(api::restore_from_trash(invocation.service, invocation.parameters), {.did = "Restored"},
              invocation);
}

std::string empty_trash(Invocation& invocation) {
  return tell(api::empty_trash(invocation.service, invocation.parameters), of_erasing(), invocation);
}

std::string back_up(Invocation& invocation) {
  const std::string where =
      fmt::format(" They are in {}.", invocation.parameters.text("output").value_or(""));
  return tell(api::back_up(invocation.service, invocation.parameters),
              {.did = "Backed up", .aftermath = where, .lists_files = false}, invocation);
}

std::string restore_backup(Invocation& invocation) {
  return tell(api::restore_backup(invocation.service, invocation.parameters),
              {.did = "Restored", .lists_files = false}, invocation);
}

std::string migrate(Invocation& invocation) {
  return tell(api::migrate(invocation.service, invocation.parameters),
              {.did = "Copied", .lists_files = false}, invocation);
}

constexpr Option kIdsArgument{"ids", "ids", "ID...", "Each an id, or its start or end", Need::Required};

}  // namespace

std::vector<QueryCommand> housekeeping_commands() {
  return {
      {"sessions",
       "delete",
       "Move sessions to the trash, with their subagents",
       "4f2a9c1e --force",
       {kIdsArgument,
        {"--record-only", "recordOnly", nullptr, "Only its logs and its row; its artifacts stay"},
        {"--artifacts-only", "artifactsOnly", nullptr, "Only its artifacts; the session stays"},
        kForceOption},
       delete_sessions},
      {nullptr,
       "clean",
       "Remove what agents no longer need",
       "logs --keep-days 14",
       {{"kind", "kind", "KIND", "cache, logs, crashes, artifacts or stale", Need::Required},
        {"--keep-days", "keepDays", "N",
         "Keep what changed within N days: by default 7 for logs, 30 for artifacts, else 0"},
        kAgentOption,
        kForceOption},
       clean},
      {"trash", "restore", "Put sessions back", "4f2a9c1e", {kIdsArgument}, restore_from_trash},
      {"trash",
       "empty",
       "Remove what is in the trash for good",
       "--force",
       {{"ids", "ids", "ID...", "Only these"}, kForceOption},
       empty_trash},
      {nullptr,
       "backup",
       "Write sessions to a new archive",
       "all --output sessions.tar.zst",
       {{"ids", "ids", "ID...", R"(Each an id, or its start or end; or "all")", Need::Required},
        {"-o,--output", "output", "FILE", "The archive: tar with zstd", Need::Required},
        kAgentOption},
       back_up},
      {nullptr,
       "restore",
       "Put back the sessions of a backup, overwriting nothing",
       "sessions.tar.zst",
       {{"file", "file", "FILE", "An archive from `backup`, or a backup folder of workbuddy-manager's",
         Need::Required}},
       restore_backup},
      {nullptr,
       "migrate",
       "Copy each artifact folder in one folder to another, and keep the source",
       "old/brain new/brain",
       {{"source", "source", "SRC", "The folder that holds them", Need::Required},
        {"target", "target", "DST", "Where they go; those that it has are skipped", Need::Required}},
       migrate},
  };
}

}  // namespace wi::cli
