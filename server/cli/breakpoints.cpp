#include "api/breakpoints.h"

#include <fmt/format.h>

#include "api/gatekeeping.h"
#include "api/wording.h"
#include "base/calendar.h"
#include "base/text.h"
#include "cli/query_commands.h"
#include "cli/report_rows.h"
#include "cli/table.h"

namespace wi::cli {
namespace {

using api::RuleChange;

std::string rules_table(const std::vector<breakpoints::Rule>& rules) {
  Table table({{"Id"}, {"State"}, {"Action"}, {"Rule"}});
  for (const breakpoints::Rule& rule : rules) {
    table.add({{rule.id},
               rule.is_enabled ? Table::Cell{"armed", Tone::Calm} : Table::Cell{"disabled", Tone::Faint},
               {std::string(action_name(rule.action))},
               {rule.description()}});
  }
  return table.text(Terminal::for_table());
}

std::string add_rule(Invocation& invocation) {
  const api::AddedRule added = api::add_rule(invocation.service, invocation.parameters);
  if (invocation.format == Format::Json) return api::added_rule_json(added).text() + '\n';
  log_warnings(added.warnings);
  return rules_table({added.rule});
}

std::string list_rules(Invocation& invocation) {
  const std::vector<breakpoints::Rule> rules = api::list_rules(invocation.service);
  if (invocation.format == Format::Json) return api::rules_json(rules).text() + '\n';
  return rules.empty() ? "No rules. `break add --help` tells how to make one.\n" : rules_table(rules);
}

template <RuleChange kChange>
std::string change_rules(Invocation& invocation) {
  const std::vector<breakpoints::Rule> rules =
      api::change_rules(invocation.service, invocation.parameters.all("ids"), kChange);
  if (invocation.format == Format::Json) return api::rules_json(rules).text() + '\n';
  return kChange == RuleChange::Remove ? fmt::format("Removed {}.\n", api::counted(std::ssize(rules), "rule"))
                                       : rules_table(rules);
}

std::string held_text(const api::ListedHit& hit, const Terminal& terminal) {
  const breakpoints::Call& call = hit.call;
  const std::string caller = call.gate.empty()
                                 ? fmt::format("{} {} {}", call.agent, call.session_id, call.subagent_id)
                                 : call.task_id;
  return fmt::format("{}  {}\n", terminal.paint(Tone::Caution, fmt::format("Paused {}", hit.id)),
                     printable(call.summary())) +
         fact("  Rule", hit.rule) + fact("  Caller", trim(caller)) + fact("  Folder", call.cwd) +
         (call.arguments.empty() ? "" : fact("  Arguments", call.arguments)) +
         fact("  Denied in", api::duration_text(std::max<Time>(0, hit.held_until - milliseconds_now()))) +
         '\n';
}

std::string list_hits(Invocation& invocation) {
  const api::HitList list = api::list_hits(invocation.service, invocation.parameters);
  if (invocation.format == Format::Json) return api::hits_json(list).text() + '\n';

  const Terminal terminal = Terminal::for_table();
  std::string text;
  for (const api::ListedHit& hit : list.held) text += held_text(hit, terminal);
  text += list.held.empty() ? "No call is paused.\n"
                            : "Answer with `break continue`, `step`, `deny --message TEXT` or `stop`.\n";
  if (list.past.empty()) return text;

  Table table({{"Hit", Table::Fit::Right},
               {"Time"},
               {"Outcome"},
               {"Call", Table::Fit::Shrink},
               {"Rule", Table::Fit::Shrink},
               {"Report"}});
  for (const api::ListedHit& hit : list.past) {
    table.add({{std::to_string(hit.id)},
               {local_time_to_second(hit.time)},
               {std::string(breakpoints::state_name(hit.state))},
               {hit.call.summary()},
               {hit.rule},
               {hit.report, Tone::Faint}});
  }
  const std::optional<breakpoints::Delivery>& latest = list.past.front().delivery;
  return text + '\n' + table.text(terminal) +
         (latest && latest->state == "failed" ? printable("The webhook failed: " + latest->error) + '\n'
                                              : "");
}

std::string answer(Invocation& invocation) {
  invocation.parameters.values.emplace("answer", invocation.name);
  const api::ListedHit hit = api::answer_hit(
      invocation.service, invocation.parameters.text("id").value_or(""), invocation.parameters);
  if (invocation.format == Format::Json) return api::listed_hit_json(hit).text() + '\n';
  return printable(fmt::format("Hit {} is {}: {}", hit.id, breakpoints::state_name(hit.state),
                               hit.call.summary())) +
         '\n';
}

std::string gate(Invocation& invocation) {
  const api::GateOutcome outcome = api::pass_gate(invocation.service, invocation.parameters);
  log_warnings(outcome.warnings);
  if (!outcome.may_pass()) invocation.failure.emplace(Fault::Conflict, "stopped", outcome.ruling.reason);
  return invocation.format == Format::Json ? api::gate_json(outcome).text() + '\n' : "";
}

std::string deliver(Invocation& invocation) {
  breakpoints::Store store = api::open_store(invocation.service);
  breakpoints::deliver_notice(store, static_cast<std::int64_t>(invocation.parameters.count("notice", 0)));
  return "";
}

constexpr Option kRulesArgument{"ids", "ids", "ID...", "As `break list` gives them", Need::Required};
constexpr Option kHitArgument{"hit", "id", "HIT", "Its number, if several are paused"};
constexpr Option kMessageOption{"-m,--message", "message", "TEXT", "For the model"};

}  // namespace

QueryCommand delivery_command() {
  return {nullptr,
          "deliver",
          "Post one queued notice to the webhook",
          "7",
          {{"notice", "notice", "N", "Its number", Need::Required}},
          deliver,
          IfBroken::Salvage};
}

std::vector<QueryCommand> breakpoint_commands() {
  return {
      {"break",
       "add",
       "Arm a rule. All its conditions must hold",
       R"(--tool bash --match "git push")",
       {{"--gate", "gate", "NAME", "A pipeline's gate"},
        {"--tool", "tool", "NAME", R"(A tool, in any letter case; "*" is every one)"},
        {"--match", "match", "TEXT", "Text in the arguments"},
        {"--path", "path", "GLOB", "A path in the arguments"},
        {"--context-over", "contextOver", "PCT", "The context is fuller than this"},
        {"--cost-over", "costOver", "USD", "The session has cost more than this"},
        {"--repeats", "repeats", "COUNT", "The same call so many times in a row"},
        {"--session", "session", "ID", "Only in this session and its subagents"},
        {"--project", "project", "DIR", "Only in this folder and beneath it"},
        {"--action", "action", "ACTION", "pause, stop or log; by default pause, or stop for a gate"},
        {"--once", "once", nullptr, "Disable it at its first hit"}},
       add_rule},
      {"break", "list", "List the rules", "--json", {}, list_rules},
      {"break", "remove", "Remove rules", "3", {kRulesArgument}, change_rules<RuleChange::Remove>},
      {"break", "enable", "Arm rules again", "3", {kRulesArgument}, change_rules<RuleChange::Enable>},
      {"break",
       "disable",
       "Keep rules, but let them not apply",
       "3 c1",
       {kRulesArgument},
       change_rules<RuleChange::Disable>},
      {"break",
       "hits",
       "Show the calls that are paused, and earlier hits",
       "--recent 10",
       {{"--session", "session", "ID", "Only this session's"},
        {"--recent", "limit", "N", "How many earlier ones; by default 50"}},
       list_hits},
      {"break", "continue", "Let a paused call run", "12", {kHitArgument}, answer},
      {"break", "step", "Let it run, and pause at the next", "12", {kHitArgument}, answer},
      {"break",
       "deny",
       "Refuse it, and let the agent go on",
       R"(-m "Use the staging server")",
       {kHitArgument, kMessageOption},
       answer},
      {"break", "stop", "Refuse it, and end the turn", "12", {kHitArgument, kMessageOption}, answer},
      {nullptr,
       "gate",
       "In a script: exit with 0 to go on, or with 1 if a rule stops it",
       "review --task T-004 || exit",
       {{"name", "name", "NAME", "The gate's name", Need::Required},
        {"--task", "task", "ID", "The task, which a stop ends"}},
       gate,
       IfBroken::Salvage},
  };
}

}  // namespace wi::cli
