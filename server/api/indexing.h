#pragma once

#include "api/service.h"
#include "base/json.h"

namespace wi::api {

/// How far the survey, the text index and housekeeping are, while any is at work.
Json indexing_json(Service& service);

}  // namespace wi::api
