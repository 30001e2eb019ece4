#include "features/sessions/active_command.h"

#include <fmt/format.h>

#include <algorithm>
#include <csignal>
#include <set>

#include "app/formatting.h"
#include "base/process/event_loop.h"
#include "base/process/platform.h"
#include "base/text/text.h"
#include "cli/terminal.h"
#include "features/sessions/list_command.h"

namespace wi::sessions {
namespace {

std::string liveness_reason(const SessionTree::Node& node, const ActiveList& list) {
  const std::string since = duration_text(std::max<Time>(0, list.now - node.activity.written_at));
  switch (node.liveness.rule) {
    case LivenessRule::Subagent: return "a subagent is no session of its own";
    case LivenessRule::Waiting: return "it waits for you";
    case LivenessRule::InToolCall: return fmt::format("a tool call is running, and it moved {} ago", since);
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

/// Writes the lines under a heading, one for each thing that a session waits for, runs or last said.
class WorkText {
 public:
  /// Without `now`, the text has no durations, and so changes only when the work does.
  explicit WorkText(std::optional<Time> now) : now_(now) {}

  std::string of(const ActiveList& list) const {
    std::string waiting;
    std::string working;
    std::string finished;
    for (const ListRow& row : list.rows) {
      const CurrentWork& work = row.node->work;
      const std::string reply = last_reply_of(row.session);
      if (work.wait) {
        waiting += title_line(row) +
                   line(std::string(wait_name(work.wait->kind)), work.wait->since, work.wait->text);
        if (work.wait->hit)
          waiting +=
              fmt::format("    Answer with `break continue {0}` or `break deny {0}`.\n", *work.wait->hit);
      } else if (work.own || !work.subagents.empty()) {
        working += title_line(row) + (work.own ? worker_lines(*work.own, "") : "");
        for (const Worker& subagent : work.subagents)
          working += worker_lines(subagent, excerpt(subagent.name, 30) + " › ");
      } else if (!reply.empty()) {
        finished += title_line(row) + "    " + printable(reply) + '\n';
      }
    }
    return section("Needs you", Tone::Warning, waiting) + section("Working", Tone::Strong, working) +
           section("Finished", Tone::Strong, finished);
  }

 private:
  std::string section(std::string_view title, Tone tone, const std::string& lines) const {
    return lines.empty() ? "" : '\n' + terminal_.paint(tone, title) + '\n' + lines;
  }

  std::string title_line(const ListRow& row) const {
    return fmt::format("  {} {}\n", terminal_.paint(Tone::Faint, printable(short_id(row.session.id))),
                       printable(excerpt(title_of(row.session), 80)));
  }

  std::string line(std::string label, Time since, std::string_view text) const {
    if (now_ && since != 0) label += " for " + duration_text(std::max<Time>(0, *now_ - since) / 1000 * 1000);
    return printable(fmt::format("    {}{}{}", label, text.empty() ? "" : ": ", text)) + '\n';
  }

  std::string worker_lines(const Worker& worker, const std::string& prefix) const {
    std::string text =
        worker.calls.empty() ? line(prefix + "in a turn", worker.since, "waiting for the model") : "";
    for (const ToolUse& call : worker.calls) text += line(prefix + call.name, call.time, call.subject);
    return text;
  }

  std::optional<Time> now_;
  Terminal terminal_ = Terminal::of_stdout();
};

std::string active_text(const ActiveList& list, const Currency& currency, std::optional<Time> now) {
  const std::string none =
      fmt::format("No session is active.{}\n", list.candidates ? "" : " --explain says why.");
  return (list.rows.empty() ? none : sessions_table(list.rows, currency)) + WorkText(now).of(list) +
         (list.candidates ? explain_liveness(list) : "");
}

/// A terminal is redrawn every second. A pipe gets the list again only when it has changed.
void watch(Invocation& invocation) {
  Wakeup stop;
  EventLoop loop;
  const auto ask_to_stop = [&stop] { stop.notify(); };
  const std::array subscriptions{loop.on_signal(SIGINT, ask_to_stop), loop.on_signal(SIGTERM, ask_to_stop)};
  const bool redraws = !invocation.wants_json() && platform::terminal_columns().has_value();
  const Currency currency = invocation.service.config()->settings.currency;
  std::set<std::pair<std::string, Time>> announced;
  std::string last_state;
  for (bool is_stopped = false; !is_stopped; is_stopped = stop.wait_for(std::chrono::seconds(1))) {
    const ActiveList list = list_active(invocation.service, invocation.parameters);
    const std::string state = sessions_table(list.rows, currency) + WorkText(std::nullopt).of(list) + '\n';
    if (std::exchange(last_state, state) == state && !redraws) continue;

    bool has_new_wait = false;
    for (const ListRow& row : list.rows) {
      if (const std::optional<Wait>& wait = row.node->work.wait)
        has_new_wait |= announced.emplace(row.session.id, wait->since).second;
    }
    if (redraws) {
      // These escapes set the window's title, and clear the screen.
      const std::int64_t count = list.waiting_count();
      fmt::print("\x1B]2;{}Active sessions\a\x1B[H\x1B[2J{}", count > 0 ? fmt::format("({}) ", count) : "",
                 has_new_wait ? "\a" : "");
    }
    fmt::print("{}\n",
               invocation.wants_json() ? active_json(list).text() : active_text(list, currency, list.now));
    if (std::fflush(stdout) != 0) throw_system_error("cannot write the output");
  }
}

}  // namespace

std::string run_active(Invocation& invocation) {
  if (invocation.parameters.flag("watch", false)) {
    watch(invocation);
    return "";
  }
  const ActiveList list = list_active(invocation.service, invocation.parameters);
  if (invocation.wants_json()) return active_json(list).text() + '\n';
  return active_text(list, invocation.service.config()->settings.currency, list.now);
}

}  // namespace wi::sessions
