#pragma once

#include <string_view>

#include "app/parameters.h"

namespace wi {

/// Reads the body of a POST to the route with this pattern, and checks it against the schema that
/// openapi.json declares for that route. An error is `bad-body` or `bad-parameter`, and names the field that
/// is wrong.
///
/// Release 0.1.0 took a text for a flag or a number, and one value for a list, so those still pass unless the
/// schema has "x-strict-types". A route that declares no field ignores its body.
Parameters read_request_body(std::string_view route_pattern, std::string_view body);

}  // namespace wi
