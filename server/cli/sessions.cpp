#include <fmt/format.h>
#include <fmt/ranges.h>

#include "api/filters.h"
#include "api/session_list.h"
#include "api/wording.h"
#include "base/calendar.h"
#include "base/text.h"
#include "cli/query_commands.h"
#include "cli/report_rows.h"
#include "cli/table.h"

namespace wi::cli {
namespace {

using Fit = Table::Fit;

Tone tone_of(Status status) {
  if (status == Status::Running || status == Status::Active) return Tone::Calm;
  return status == Status::Unreadable ? Tone::Alarm : Tone::Faint;
}

Table::Cell gauge_cell(const ContextFigures& context) {
  const std::optional<double> percent = context.percent();
  if (!percent) return {std::string(kUnknown)};
  return {fmt::format("{} {}{:.0f}%", cells(*percent, 5), context.is_window_assumed ? "≈" : "", *percent),
          tone_of_pressure(*percent)};
}

void add_row(Table& table, const api::Listed& listed, std::string_view indent) {
  const Shelved& log = *listed.member->log;
  const auto if_readable = [&](const std::string& text) {
    return listed.session.summary.about.why_no_figures() ? std::string(kUnknown) : text;
  };
  table.add({
      {short_id(log.id), Tone::Faint},
      {std::string(api::status_name(listed.member->status)), tone_of(listed.member->status)},
      {fmt::format("{}{}", indent, api::title_of(listed.session))},
      {std::string(api::project_name(log.cwd))},
      {std::string(log.agent)},
      {time_or_dash(listed.member->candidate.updated_at)},
      {if_readable(api::compact_count(listed.session.summary.tokens.total()))},
      {if_readable(api::bill_text(listed.cost))},
      gauge_cell(listed.session.summary.context),
      {api::size_text(listed.bytes)},
  });
  for (const api::Listed& subagent : listed.subagents) add_row(table, subagent, "└ ");
}

std::string table_of(const std::vector<api::Listed>& rows) {
  Table table({{"Id"},
               {"Status"},
               {"Title", Fit::Shrink},
               {"Project", Fit::Shrink},
               {"Agent"},
               {"Last activity"},
               {"Tokens", Fit::Right},
               {"Cost", Fit::Right},
               {"Context"},
               {"Size", Fit::Right}});
  for (const api::Listed& listed : rows) add_row(table, listed, "");
  return table.text(Terminal::for_table());
}

std::string list(Invocation& invocation) {
  invocation.parameters.values.emplace("nested", "true");
  const api::SessionList found = api::list_sessions(invocation.service, invocation.parameters);
  if (invocation.format == Format::Json) return api::sessions_json(found).text() + '\n';
  if (found.total == 0) return "No sessions. `workspace-inspector doctor` says where it looked.\n";

  std::vector<std::string> counts;
  for (const auto& [status, count] : found.counts) {
    if (count > 0) counts.push_back(fmt::format("{} {}", count, api::status_name(status)));
  }
  const std::string shown = found.rows.size() < found.total ? fmt::format("{} of ", found.rows.size()) : "";
  return fmt::format("{}\n{}{}: {}\n", table_of(found.rows), shown,
                     api::counted(static_cast<std::int64_t>(found.total), "session"),
                     fmt::join(counts, ", "));
}

std::string reason_for(const Roster::Member& member, const api::ActiveList& found) {
  const std::string since = api::duration_text(std::max<Time>(0, found.now - member.candidate.moved_at));
  switch (member.verdict.rule) {
    case LiveRule::Subagent: return "a subagent is no session of its own";
    case LiveRule::Running: return "the agent says that a process has it open";
    case LiveRule::Archived: return "it has been archived";
    case LiveRule::Empty: return "nothing has happened in it";
    case LiveRule::Idle: return fmt::format("it last moved {} ago, over {} min", since, found.idle_minutes);
    case LiveRule::Cleared: return "it was cleared, and no prompt has followed";
    case LiveRule::TurnOpen: return fmt::format("a turn is under way, and it moved {} ago", since);
    case LiveRule::Superseded: {
      const Card& newer = *member.verdict.superseded_by;
      return fmt::format("{} was created after its last update, at {}", newer.id,
                         local_time_to_second(newer.began_at));
    }
    case LiveRule::Recent: break;
  }
  return fmt::format("it moved {} ago, within {} min", since, found.idle_minutes);
}

std::string explanation(const api::ActiveList& found) {
  const Terminal terminal = Terminal::of_stdout();
  const auto time = [](Time moment) {
    return moment == 0 ? std::string(kUnknown) : local_time_to_second(moment);
  };
  std::string text;
  for (const Roster::Member* member : *found.candidates) {
    const Shelved& log = *member->log;
    const std::string times =
        fmt::format("created {}, updated {}, written {}", time(log.began_at),
                    time(member->candidate.updated_at), time(member->candidate.moved_at));
    text += fmt::format(
        "\n{}  {}\n      {}\n      {}\n",
        member->verdict.is_shown() ? terminal.paint(Tone::Calm, "SHOW") : terminal.paint(Tone::Faint, "HIDE"),
        printable(fmt::format("{}  {}  {}", log.id, log.agent, log.cwd)),
        printable(fmt::format("{}: {}", api::rule_name(member->verdict.rule), reason_for(*member, found))),
        terminal.paint(Tone::Faint, times));
  }
  return text;
}

std::string active(Invocation& invocation) {
  const api::ActiveList found = api::list_active(invocation.service, invocation.parameters);
  if (invocation.format == Format::Json) return api::active_json(found).text() + '\n';
  const std::string none =
      fmt::format("No session is active.{}\n", found.candidates ? "" : " --explain says why.");
  return (found.rows.empty() ? none : table_of(found.rows)) + (found.candidates ? explanation(found) : "");
}

}  // namespace

QueryCommand list_command() {
  return {"sessions",
          "list",
          "List every agent's sessions, the newest first",
          "--recent 10 --agent claude",
          {{"--recent", "limit", "N", "Only the newest N"},
           kAgentOption,
           kProjectOption,
           {"--status", "status", "STATUS", "Only running, active, idle, archived, empty or unreadable"}},
          list};
}

QueryCommand active_command() {
  return {"sessions",
          "active",
          "List the sessions that are live now",
          "--explain",
          {{"project", "project", "PROJECT", kProjectOption.help},
           kAgentOption,
           {"--explain", "explain", nullptr, "Say of every session why it is shown or hidden"}},
          active};
}

}  // namespace wi::cli
