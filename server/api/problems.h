#pragma once

#include <exception>

#include "base/error.h"
#include "base/json.h"

namespace wi::api {

/// Any exception as an Error. One that was not meant for users has the code `internal`.
Error as_error(const std::exception& exception);

Json error_json(const Error& error);
Json warning_json(const Warning& warning);

}  // namespace wi::api
