#pragma once

#include "app/parameters.h"
#include "app/service.h"
#include "base/json.h"

namespace wi::automations {

/// Lists every agent's automations, sorted by id.
Automations list_automations(Service& service);
/// Reads the parameter `id`, which may be only the start or end of an id. Throws `automation-not-found`.
Automation find_automation(Service& service, const Parameters& parameters);

std::size_t count_with_status(const Automations& automations, std::string_view status);
Json automations_json(const Automations& automations);
Json automation_json(const Automation& automation);

}  // namespace wi::automations
