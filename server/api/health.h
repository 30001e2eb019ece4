#pragma once

#include <string_view>

#include "api/service.h"
#include "base/json.h"

namespace wi::api {

std::string_view version();

/// `port` is the one being listened on, which the setting 0 does not tell.
Json health_json(Service& service, int port);

}  // namespace wi::api
