#include <fmt/format.h>
#include <fmt/ranges.h>

#include <stdexcept>

#include "app/formatting.h"
#include "app/parameters.h"
#include "app/session_lookup.h"
#include "base/calendar.h"
#include "base/text/text.h"
#include "cli/table.h"
#include "cli/terminal.h"
#include "features/sessions/export.h"
#include "features/sessions/feature.h"
#include "features/sessions/list.h"
#include "features/sessions/overview.h"
#include "features/sessions/show_command.h"

namespace wi::sessions {
namespace {

using Fit = Table::Fit;

Tone tone_of(SessionStatus status) {
  if (status == SessionStatus::Running || status == SessionStatus::Active) return Tone::Info;
  return status == SessionStatus::Unreadable ? Tone::Error : Tone::Faint;
}

Table::Cell gauge_cell(const ContextFigures& context) {
  const std::optional<double> percent = context.percent();
  if (!percent) return {std::string(kUnknown)};
  return {fmt::format("{} {}{:.0f}%", bar_cells(*percent, 5), context.is_window_assumed ? "≈" : "", *percent),
          tone_of_pressure(*percent)};
}

void add_row(Table& table, const ListRow& row, const Currency& currency, std::string_view indent) {
  const IndexedLog& log = *row.node->log;
  const auto if_readable = [&](const std::string& text) {
    return row.session.summary.about.why_no_figures() ? std::string(kUnknown) : text;
  };
  table.add({
      {short_id(log.id), Tone::Faint},
      {std::string(status_name(row.node->status)), tone_of(row.node->status)},
      {fmt::format("{}{}", indent, title_of(row.session))},
      {std::string(project_name(log.project_folder))},
      {std::string(log.agent)},
      {time_or_dash(row.node->activity.updated_at)},
      {if_readable(compact_count(row.session.summary.tokens.total()))},
      {if_readable(bill_text(row.cost, currency))},
      gauge_cell(row.session.summary.context),
      {size_text(row.bytes)},
  });
  for (const ListRow& subagent : row.subagents) add_row(table, subagent, currency, "└ ");
}

std::string sessions_table(const std::vector<ListRow>& rows, const Currency& currency) {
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
  for (const ListRow& row : rows) add_row(table, row, currency, "");
  return table.text(Terminal::for_table()) + exchange_rate_line(currency);
}

std::string run_list(Invocation& invocation) {
  invocation.parameters.values.emplace("nested", "true");
  const SessionList list = list_sessions(invocation.service, invocation.parameters);
  if (invocation.wants_json()) return sessions_json(list).text() + '\n';
  const std::string hidden =
      list.hidden_count == 0
          ? ""
          : fmt::format("--all adds {} more: empty sessions, copies and the agents' own.\n",
                        list.hidden_count);
  if (list.total == 0) return "No sessions. `workspace-inspector doctor` says where it looked.\n" + hidden;

  std::vector<std::string> counts;
  for (const auto& [status, count] : list.counts) {
    const bool is_hidden = status == SessionStatus::Empty && list.hidden_count > 0;
    if (count > 0 && !is_hidden) counts.push_back(fmt::format("{} {}", count, status_name(status)));
  }
  const std::string shown = list.rows.size() < list.total ? fmt::format("{} of ", list.rows.size()) : "";
  return fmt::format(
      "{}\n{}{}: {}\n{}", sessions_table(list.rows, invocation.service.config()->settings.currency), shown,
      counted(static_cast<std::int64_t>(list.total), "session"), fmt::join(counts, ", "), hidden);
}

std::string liveness_reason(const SessionTree::Node& node, const ActiveList& list) {
  const std::string since = duration_text(std::max<Time>(0, list.now - node.activity.written_at));
  switch (node.liveness.rule) {
    case LivenessRule::Subagent: return "a subagent is no session of its own";
    case LivenessRule::Running: return "the agent says that a process has it open";
    case LivenessRule::Archived: return "it has been archived";
    case LivenessRule::Empty: return "nothing has happened in it";
    case LivenessRule::Idle:
      return fmt::format("it last moved {} ago, over {} min", since, list.idle_minutes);
    case LivenessRule::Cleared: return "it was cleared, and no prompt has followed";
    case LivenessRule::TurnOpen: return fmt::format("a turn is under way, and it moved {} ago", since);
    case LivenessRule::Superseded: {
      const SessionMetadata& newer = *node.liveness.superseded_by;
      return fmt::format("{} was created after its last update, at {}", newer.id,
                         local_time_to_second(newer.began_at));
    }
    case LivenessRule::Recent: break;
  }
  return fmt::format("it moved {} ago, within {} min", since, list.idle_minutes);
}

std::string explain_liveness(const ActiveList& list) {
  const Terminal terminal = Terminal::of_stdout();
  const auto time = [](Time moment) {
    return moment == 0 ? std::string(kUnknown) : local_time_to_second(moment);
  };
  std::string text;
  for (const SessionTree::Node* node : *list.candidates) {
    const IndexedLog& log = *node->log;
    const std::string times = fmt::format("created {}, updated {}, written {}", time(log.began_at),
                                          time(node->activity.updated_at), time(node->activity.written_at));
    text += fmt::format(
        "\n{}  {}\n      {}\n      {}\n",
        node->liveness.is_in_active_list() ? terminal.paint(Tone::Info, "SHOW")
                                           : terminal.paint(Tone::Faint, "HIDE"),
        printable(fmt::format("{}  {}  {}", log.id, log.agent, log.cwd)),
        printable(fmt::format("{}: {}", rule_name(node->liveness.rule), liveness_reason(*node, list))),
        terminal.paint(Tone::Faint, times));
  }
  return text;
}

std::string run_active(Invocation& invocation) {
  const ActiveList list = list_active(invocation.service, invocation.parameters);
  if (invocation.wants_json()) return active_json(list).text() + '\n';
  const std::string none =
      fmt::format("No session is active.{}\n", list.candidates ? "" : " --explain says why.");
  return (list.rows.empty() ? none
                            : sessions_table(list.rows, invocation.service.config()->settings.currency)) +
         (list.candidates ? explain_liveness(list) : "");
}

void print(std::string_view text) {
  fmt::print("{}", text);
}

void run_show(const CommandLine& line) {
  const LiveConfig config = line.load_config();
  Service service(config, line.sample_mode());
  const bool wants_text = line.format == OutputFormat::Text;
  const SessionFamily family = find_session_or_log(
      service, line.parameters.text("session").value_or(""),
      wants_text ? ReadOptions::everything() : ReadOptions{.outline = Page::everything()});
  require_readable(family.session);
  if (wants_text) {
    log_warnings(family.session.warnings);
    print(session_report(family, service.prices(), Terminal::of_stdout()));
    return;
  }
  write_overview(family, print);
  print("\n");
}

std::string checked_export_format(const std::string& typed) {
  if (!export_format_named(typed)) throw std::invalid_argument("must be markdown or json");
  return typed;
}

void run_export(const CommandLine& line) {
  const bool wants_json = line.format == OutputFormat::Json;
  const ExportFormat format =
      wants_json && !line.parameters.text("format") ? ExportFormat::Json : export_format_in(line.parameters);
  if (wants_json && format == ExportFormat::Markdown)
    throw wrong_usage("--json and --format markdown contradict each other");
  const LiveConfig config = line.load_config();
  Service service(config, line.sample_mode());
  write_export(find_session_or_log(service, line.parameters.text("session").value_or(""), kForExport),
               service.prices(), format, print);
}

constexpr Option kSessionArgument{"session", "session", "ID|LOGFILE",
                                  R"(An id, its start or end, "latest", or a log file)", Occurs::Required};

}  // namespace

std::vector<Command> commands() {
  return {
      {HelpSection::Everyday, "sessions", "List sessions, all or the live ones, or delete some"},
      {"sessions",
       "list",
       "List every agent's sessions, the newest first",
       "--recent 10 --agent claude",
       {{"--recent", "limit", "N", "Only the newest N"},
        kAgentOption,
        kProjectOption,
        kExactProjectOption,
        {"--status", "status", "STATUS", "Only running, active, idle, archived, empty or unreadable"},
        {"--all", "all", nullptr, "Also empty sessions, copies, warm-ups and approval reviews"}},
       run_list},
      {"sessions",
       "active",
       "List the sessions that are live now",
       "--explain",
       {{"project", "project", "PROJECT", kProjectOption.help, Occurs::Optional, expand_relative_project},
        kAgentOption,
        {"--explain", "explain", nullptr, "Say of every session why it is shown or hidden"}},
       run_active},
      {HelpSection::Everyday,
       "show",
       "Print a session's usage, context, cost, tools and outline",
       "latest --json",
       {kSessionArgument, kDemoOption},
       CustomAction(run_show)},
      {HelpSection::Everyday,
       "export",
       "Print a session's whole conversation",
       "latest > session.md",
       {kSessionArgument,
        kDemoOption,
        {"--format", "format", "FORMAT", "markdown (the default) or json", Occurs::Optional,
         checked_export_format}},
       CustomAction(run_export)},
  };
}

}  // namespace wi::sessions
