#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/formatting.h"
#include "app/parameters.h"
#include "app/session_lookup.h"
#include "base/calendar.h"
#include "base/text/text.h"
#include "cli/terminal.h"
#include "features/sessions/active_command.h"
#include "features/sessions/feature.h"
#include "features/sessions/list.h"
#include "features/sessions/list_command.h"
#include "features/sessions/overview.h"
#include "features/sessions/show_command.h"

namespace wi::sessions {
namespace {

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
       "List the sessions that are live now, first those that wait for you",
       "--explain",
       {{"project", "project", "PROJECT", kProjectOption.help, Occurs::Optional, expand_relative_project},
        kAgentOption,
        {"--explain", "explain", nullptr, "Say of every session why it is shown or hidden"},
        {"--watch", "watch", nullptr, "Keep it up to date, and ring the bell when a session begins to wait"}},
       run_active},
      {HelpSection::Everyday,
       "show",
       "Print a session's usage, context, cost, tools and outline",
       "latest --json",
       {kSessionArgument, kDemoOption},
       CustomAction(run_show)},
  };
}

}  // namespace wi::sessions
