#include "features/automations/automations.h"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "app/common_json.h"
#include "session/ids.h"

namespace wi::automations {

Automations list_automations(Service& service) {
  Automations all;
  for (const std::shared_ptr<History> history = service.history(); const auto& agent : history->agents()) {
    Automations of_agent = agent->automations();
    std::ranges::move(of_agent.found, std::back_inserter(all.found));
    std::ranges::move(of_agent.warnings, std::back_inserter(all.warnings));
  }
  std::ranges::sort(all.found, {}, &Automation::id);
  return all;
}

Automation find_automation(Service& service, const Parameters& parameters) {
  const Automations all = list_automations(service);
  std::set<std::string_view> ids;
  for (const Automation& automation : all.found) ids.insert(automation.id);

  const std::string typed = parameters.text("id").value_or("");
  if (const std::optional<std::string> id = match_id(typed, ids))
    return *std::ranges::find(all.found, *id, &Automation::id);
  std::string message = fmt::format(R"(No automation has the id "{}".)", typed);
  for (const Warning& warning : all.warnings) message += ' ' + warning.message;
  throw Error(ErrorKind::NotFound, "automation-not-found", message);
}

std::size_t count_with_status(const Automations& automations, std::string_view status) {
  return static_cast<std::size_t>(std::ranges::count(automations.found, status, &Automation::status));
}

Json automations_json(const Automations& automations) {
  return Json::object({
      {"automations", Json::array(automations.found, automation_json)},
      {"total", automations.found.size()},
      {"counts", Json::object({{"active", count_with_status(automations, "active")},
                               {"paused", count_with_status(automations, "paused")}})},
      {"warnings", Json::array(automations.warnings, warning_json)},
  });
}

Json automation_json(const Automation& automation) {
  return Json::object({
      {"id", automation.id},
      {"name", text_or_null(automation.name)},
      {"prompt", text_or_null(automation.prompt)},
      {"status", text_or_null(automation.status)},
      {"scheduleType", automation.schedule_type},
      {"rrule", text_or_null(automation.rrule)},
      {"scheduledAt", text_or_null(automation.scheduled_at)},
      {"cwds", Json::array(automation.folders)},
      {"validFrom", text_or_null(automation.valid_from)},
      {"validUntil", text_or_null(automation.valid_until)},
      {"maxDurationMinutes", automation.max_duration_minutes},
      {"nextRunAt", automation.next_run_at},
      {"lastRunAt", automation.last_run_at},
      {"source", automation.source},
  });
}

}  // namespace wi::automations
