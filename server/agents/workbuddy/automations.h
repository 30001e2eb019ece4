#pragma once

#include "agents/agent.h"
#include "agents/workbuddy/app_database.h"

namespace wi::workbuddy {

/// From the new store and from the older TOML files. Of two with one id, the store's counts.
Automations read_automations(const Folders& folders);

}  // namespace wi::workbuddy
