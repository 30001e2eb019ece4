#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/formatting.h"
#include "base/text/text.h"
#include "cli/table.h"
#include "cli/terminal.h"
#include "features/automations/automations.h"
#include "features/automations/feature.h"

namespace wi::automations {
namespace {

std::string run_list(Invocation& invocation) {
  const Automations all = list_automations(invocation.service);
  if (invocation.wants_json()) return automations_json(all).text() + '\n';
  log_warnings(all.warnings);
  if (all.found.empty()) return "No automations.\n";

  using enum Table::Fit;
  Table table(
      {{"Id"}, {"Status"}, {"Name", Shrink}, {"Schedule", Shrink}, {"Prompt", Shrink}, {"Folders", Shrink}});
  for (const Automation& each : all.found) {
    table.add({{each.id, Tone::Faint},
               {each.status, each.status == "active" ? Tone::Info : Tone::Faint},
               {each.name},
               {each.schedule_type == "once" ? "once, " + each.scheduled_at : each.rrule},
               {excerpt(each.prompt, 50)},
               {fmt::to_string(fmt::join(each.folders, ", "))}});
  }
  return fmt::format("{}\n{}: {} active, {} paused\n", table.text(Terminal::for_table()),
                     counted(std::ssize(all.found), "automation"), count_with_status(all, "active"),
                     count_with_status(all, "paused"));
}

std::string run_info(Invocation& invocation) {
  const Automation found = find_automation(invocation.service, invocation.parameters);
  if (invocation.wants_json()) return automation_json(found).text() + '\n';

  const std::optional<std::int64_t> minutes = found.max_duration_minutes;
  return fact_line("Id", found.id) + fact_line("Name", found.name) + fact_line("Status", found.status) +
         fact_line("Schedule", found.schedule_type) + fact_line("Rule", found.rrule) +
         fact_line("Scheduled at", found.scheduled_at) + fact_line("Valid from", found.valid_from) +
         fact_line("Valid until", found.valid_until) +
         fact_line("Longest run", minutes ? fmt::format("{} min", *minutes) : "") +
         fact_line("Next run", time_or_dash(found.next_run_at.value_or(0))) +
         fact_line("Last run", time_or_dash(found.last_run_at.value_or(0))) +
         fact_line("Folders", fmt::to_string(fmt::join(found.folders, ", "))) +
         fact_line("Kept in", found.source) + '\n' + printable_lines(trim(found.prompt)) + '\n';
}

}  // namespace

std::vector<Command> commands() {
  return {
      {HelpSection::AgentData, "automations", "List or show WorkBuddy's scheduled prompts"},

      {"automations", "list", "List the automations", "--json", {}, run_list},
      {"automations",
       "info",
       "Print all of one automation",
       "daily-report",
       {{"id", "id", "ID", "Its id, or the start or end of that", Occurs::Required}},
       run_info},
  };
}

}  // namespace wi::automations
