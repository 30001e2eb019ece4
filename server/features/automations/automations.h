#pragma once

#include "app/parameters.h"
#include "app/service.h"
#include "base/json.h"

namespace wi::automations {

/// Every agent's, by id.
Automations list_automations(Service& service);
/// Takes `id`, or the start or end of one. Throws `automation-not-found`.
Automation find_automation(Service& service, const Parameters& parameters);

std::size_t count_with_status(const Automations& automations, std::string_view status);
Json automations_json(const Automations& automations);
Json automation_json(const Automation& automation);

}  // namespace wi::automations
