#pragma once

#include <string_view>

#include "app/service.h"
#include "base/json.h"

namespace wi::diagnostics {

/// `port` is the one being listened on, which the setting 0 does not tell.
Json health_json(Service& service, int port);

/// How far the survey, the text index and housekeeping are, while any is at work.
Json indexing_json(Service& service);

}  // namespace wi::diagnostics
