#include "api/automations.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "api/wording.h"
#include "base/text.h"
#include "cli/query_commands.h"
#include "cli/report_rows.h"
#include "cli/table.h"

namespace wi::cli {
namespace {

std::string list_automations(Invocation& invocation) {
  const Automations all = api::list_automations(invocation.service);
  if (invocation.format == Format::Json) return api::automations_json(all).text() + '\n';
  log_warnings(all.warnings);
  if (all.found.empty()) return "No automations.\n";

  using enum Table::Fit;
  Table table(
      {{"Id"}, {"Status"}, {"Name", Shrink}, {"Schedule", Shrink}, {"Prompt", Shrink}, {"Folders", Shrink}});
  for (const Automation& each : all.found) {
    table.add({{each.id, Tone::Faint},
               {each.status, each.status == "active" ? Tone::Calm : Tone::Faint},
               {each.name},
               {each.schedule_type == "once" ? "once, " + each.scheduled_at : each.rrule},
               {excerpt(each.prompt, 50)},
               {fmt::to_string(fmt::join(each.folders, ", "))}});
  }
  return fmt::format("{}\n{}: {} active, {} paused\n", table.text(Terminal::for_table()),
                     api::counted(std::ssize(all.found), "automation"), api::count_with_status(all, "active"),
                     api::count_with_status(all, "paused"));
}

std::string show_automation(Invocation& invocation) {
  const Automation found = api::find_automation(invocation.service, invocation.parameters);
  if (invocation.format == Format::Json) return api::automation_json(found).text() + '\n';

  const std::optional<std::int64_t> minutes = found.max_duration_minutes;
  return fact("Id", found.id) + fact("Name", found.name) + fact("Status", found.status) +
         fact("Schedule", found.schedule_type) + fact("Rule", found.rrule) +
         fact("Scheduled at", found.scheduled_at) + fact("Valid from", found.valid_from) +
         fact("Valid until", found.valid_until) +
         fact("Longest run", minutes ? fmt::format("{} min", *minutes) : "") +
         fact("Next run", time_or_dash(found.next_run_at.value_or(0))) +
         fact("Last run", time_or_dash(found.last_run_at.value_or(0))) +
         fact("Folders", fmt::to_string(fmt::join(found.folders, ", "))) + fact("Kept in", found.source) +
         '\n' + printable_lines(trim(found.prompt)) + '\n';
}

}  // namespace

std::vector<QueryCommand> automation_commands() {
  return {
      {"automations", "list", "List the automations", "--json", {}, list_automations},
      {"automations",
       "info",
       "Print all of one automation",
       "daily-report",
       {{"id", "id", "ID", "Its id, or the start or end of that", Need::Required}},
       show_automation},
  };
}

}  // namespace wi::cli
