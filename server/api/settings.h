#pragma once

#include "base/json.h"
#include "config/settings.h"

namespace wi::api {

/// The values in force, as a config file would give them. `port` is the one being listened on.
Json settings_json(const Settings& settings, int port);
Json prices_json(const PriceTable& overrides);

}  // namespace wi::api
