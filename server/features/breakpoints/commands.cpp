#include <fmt/format.h>

#include <algorithm>

#include "app/formatting.h"
#include "base/calendar.h"
#include "base/limits.h"
#include "base/process/platform.h"
#include "base/text/text.h"
#include "cli/table.h"
#include "cli/terminal.h"
#include "features/breakpoints/feature.h"
#include "features/breakpoints/operations.h"
#include "features/breakpoints/trial.h"

namespace wi::breakpoints {
namespace {

std::string rules_table(const std::vector<SavedRule>& rules) {
  Table table({{"Id"}, {"State"}, {"Action"}, {"Rule"}});
  for (const SavedRule& rule : rules) {
    table.add({{rule.id},
               rule.is_enabled ? Table::Cell{"armed", Tone::Info} : Table::Cell{"disabled", Tone::Faint},
               {std::string(action_name(rule.action))},
               {rule.description()}});
  }
  return table.text(Terminal::for_table());
}

std::string run_add_rule(Invocation& invocation) {
  const AddedRule added = add_rule(invocation.service, invocation.parameters);
  if (invocation.wants_json()) return added_rule_json(added).text() + '\n';
  log_warnings(added.warnings);
  const std::vector<Enforcement> enforcement =
      check_enforcement(invocation.service, platform::absolute_path("."));
  if (added.rule.gate.empty() &&
      std::ranges::count(enforcement, Enforcement::State::Hooked, &Enforcement::state) == 0)
    log_warnings({{"not-hooked",
                   "No agent is hooked, so nothing enforces the rule yet. `break list` says what to run."}});
  return rules_table({added.rule});
}

std::string run_list_rules(Invocation& invocation) {
  const RuleList list = list_rules(invocation.service, invocation.parameters);
  if (invocation.wants_json()) return rule_list_json(list).text() + '\n';
  std::string text =
      list.rules.empty() ? "No rules. `break add --help` tells how to make one.\n" : rules_table(list.rules);
  for (const auto& [id, advice] : list.advice) {
    for (const Warning& warning : advice)
      text += printable(fmt::format("Rule {}: {}", id, warning.message)) + '\n';
  }
  for (const Stepping& each : list.steppings)
    text +=
        printable(fmt::format("{}{} is stepping, so its next call is paused. `break cancel-step` ends that.",
                              each.session_id, each.task_id)) +
        '\n';
  text += '\n';
  for (const Enforcement& each : list.enforcement) text += fact_line(each.agent, enforcement_text(each));
  return text;
}

std::string run_try_rule(Invocation& invocation) {
  constexpr std::size_t kShownByDefault = 20;
  const Trial trial = try_rule(invocation.service, invocation.parameters);
  if (invocation.wants_json()) return trial_json(trial, invocation.parameters.page()).text() + '\n';
  log_warnings(trial.warnings);
  Table table({{"Time"}, {"Session"}, {"Entry", Table::Fit::Right}, {"Call", Table::Fit::Shrink}});
  const Page page = invocation.parameters.page(kShownByDefault);
  for (const Trial::Hit& hit : page.of(trial.hits))
    table.add({{time_or_dash(hit.time)},
               {short_id(hit.session_id), Tone::Faint},
               {std::to_string(hit.place.entry)},
               {hit.summary}});
  return fmt::format(
      "{}It would have fired at {} of {}, {} of them in the last 30 days. Nothing was armed.\n",
      trial.hits.empty() ? "" : table.text(Terminal::for_table()) + '\n', trial.hits.size(),
      counted(trial.calls_tried, "past call"), trial.hits_in_last_30_days());
}

std::string run_cancel_stepping(Invocation& invocation) {
  const std::int64_t count = cancel_stepping(invocation.service, invocation.parameters);
  if (invocation.wants_json()) return Json::object({{"total", count}}).text() + '\n';
  return count == 0 ? "Nothing was stepping.\n" : "Stepping has ended.\n";
}

template <RuleChange kChange>
std::string run_change_rules(Invocation& invocation) {
  const std::vector<SavedRule> rules =
      change_rules(invocation.service, invocation.parameters.all("ids"), kChange);
  if (invocation.wants_json()) return rules_json(rules).text() + '\n';
  return kChange == RuleChange::Remove ? fmt::format("Removed {}.\n", counted(std::ssize(rules), "rule"))
                                       : rules_table(rules);
}

std::string paused_call_text(const ListedHit& hit, const Terminal& terminal) {
  const PendingCall& call = hit.call;
  const std::string caller = call.gate.empty()
                                 ? fmt::format("{} {} {}", call.agent, call.session_id, call.subagent_id)
                                 : call.task_id;
  return fmt::format("{}  {}\n", terminal.paint(Tone::Warning, fmt::format("Paused {}", hit.id)),
                     printable(call_summary(call))) +
         fact_line("  Rule", hit.rule) + fact_line("  Caller", trim(caller)) +
         fact_line("  Folder", call.cwd) +
         (call.arguments.empty() ? "" : fact_line("  Arguments", call.arguments)) +
         fact_line("  Denied in", duration_text(std::max<Time>(0, hit.paused_until - milliseconds_now()))) +
         '\n';
}

std::string run_list_hits(Invocation& invocation) {
  const HitList list = list_hits(invocation.service, invocation.parameters);
  if (invocation.wants_json()) return hits_json(list).text() + '\n';

  const Terminal terminal = Terminal::for_table();
  std::string text;
  for (const ListedHit& hit : list.paused) text += paused_call_text(hit, terminal);
  text += list.paused.empty() ? "No call is paused.\n"
                              : "Answer with `break continue`, `step`, `deny --message TEXT` or `stop`.\n";
  if (list.past.empty()) return text;

  Table table({{"Hit", Table::Fit::Right},
               {"Time"},
               {"Outcome"},
               {"Call", Table::Fit::Shrink},
               {"Rule", Table::Fit::Shrink},
               {"Report"}});
  for (const ListedHit& hit : list.past) {
    table.add({{std::to_string(hit.id)},
               {local_time_to_second(hit.time)},
               {std::string(state_name(hit.state))},
               {call_summary(hit.call)},
               {hit.rule},
               {hit.report, Tone::Faint}});
  }
  const std::optional<Delivery>& latest = list.past.front().delivery;
  return text + '\n' + table.text(terminal) +
         (latest && latest->state == "failed" ? printable("The webhook failed: " + latest->error) + '\n'
                                              : "");
}

std::string run_answer(Invocation& invocation) {
  invocation.parameters.values.emplace("answer", invocation.name);
  const ListedHit hit =
      answer_hit(invocation.service, invocation.parameters.text("id").value_or(""), invocation.parameters);
  if (invocation.wants_json()) return listed_hit_json(hit).text() + '\n';
  return printable(fmt::format("Hit {} is {}: {}", hit.id, state_name(hit.state), call_summary(hit.call))) +
         '\n';
}

std::string run_deliver(Invocation& invocation) {
  Store store = open_store(invocation.service);
  deliver_post(store, static_cast<std::int64_t>(invocation.parameters.count("notice", 0)),
               platform::read_standard_input(limits::kNoteBytes));
  return "";
}

std::vector<Option> with_conditions(std::initializer_list<Option> more) {
  std::vector<Option> options{
      {"--command", "command", "WORDS", R"(A shell command that runs this, such as "git push")",
       Occurs::Repeatedly},
      {"--gate", "gate", "NAME", "A pipeline's gate", Occurs::Repeatedly},
      {"--tool", "tool", "NAME", R"(A tool, in any letter case; "*" is every one)", Occurs::Repeatedly},
      {"--match", "match", "TEXT", "Text in the arguments", Occurs::Repeatedly},
      {"--path", "path", "GLOB", "A path in the arguments", Occurs::Repeatedly},
      {"--collision", "collision", nullptr, "It writes a file that another session has just changed"},
      {"--context-over", "contextOver", "PCT", "The context is fuller than this"},
      {"--cost-over", "costOver", "USD", "The session has cost more than this"},
      {"--limit-over", "limitOver", "PCT", "A limit of the agent's plan is fuller than this"},
      {"--budget-over", "budgetOver", "PCT", "A budget that covers the session is fuller than this"},
      {"--repeats", "repeats", "COUNT", "The same call so many times in a row, or in a loop"},
      {"--session", "session", "ID", "Only in this session and its subagents"},
      {"--project", "project", "DIR", "Only in this folder and beneath it", Occurs::Optional,
       expand_relative_project}};
  options.insert(options.end(), more);
  return options;
}

constexpr Option kRulesArgument{"ids", "ids", "ID...", "As `break list` gives them", Occurs::Required};
constexpr Option kHitArgument{"hit", "id", "HIT", "Its number, if several are paused"};
constexpr Option kMessageOption{"-m,--message", "message", "TEXT", "For the model"};

}  // namespace

std::vector<Command> commands() {
  return {
      {HelpSection::Control, "break", "Set breakpoints, and answer the calls that they pause"},

      {"break", "add", "Arm a rule. All its conditions must hold", R"(--command "git push")",
       with_conditions(
           {{"--action", "action", "ACTION", "pause, stop or log; by default pause, or stop for a gate"},
            {"--once", "once", nullptr, "Disable it at its first hit"}}),
       run_add_rule},
      {"break", "try", "Show the past calls that a rule would have caught", R"(--command "git push")",
       with_conditions({kSinceOption,
                        kUntilOption,
                        kTimezoneOption,
                        kAgentOption,
                        {"--limit", "limit", "N", "The most calls to show"}}),
       run_try_rule},
      {"break", "list", "List the rules", "--json", {}, run_list_rules},
      {"break", "remove", "Remove rules", "3", {kRulesArgument}, run_change_rules<RuleChange::Remove>},
      {"break", "enable", "Arm rules again", "3", {kRulesArgument}, run_change_rules<RuleChange::Enable>},
      {"break",
       "disable",
       "Keep rules, but let them not apply",
       "3 c1",
       {kRulesArgument},
       run_change_rules<RuleChange::Disable>},
      {"break",
       "hits",
       "Show the calls that are paused, and earlier hits",
       "--recent 10",
       {{"--session", "session", "ID", "Only this session's"},
        {"--recent", "limit", "N", "How many earlier ones; by default 50"}},
       run_list_hits},
      {"break", "continue", "Let a paused call run", "12", {kHitArgument}, run_answer},
      {"break", "step", "Let it run, and pause at the next", "12", {kHitArgument}, run_answer},
      {"break",
       "cancel-step",
       "Stop pausing at each call after a step",
       "--session 4f2a9c1e",
       {{"--session", "session", "ID", "Only in this session"}},
       run_cancel_stepping},
      {"break",
       "deny",
       "Refuse it, and let the agent go on",
       R"(-m "Use the staging server")",
       {kHitArgument, kMessageOption},
       run_answer},
      {"break", "stop", "Refuse it, and end the turn", "12", {kHitArgument, kMessageOption}, run_answer},
      // The program starts itself with this command, so that nothing waits for the webhook.
      {HelpSection::Hidden,
       "deliver",
       "Post one queued notice to the webhook",
       "7",
       {{"notice", "notice", "N", "Its number", Occurs::Required}},
       run_deliver,
       IfBroken::ReadPartially},
  };
}

}  // namespace wi::breakpoints
