#pragma once

#include <optional>

#include "http/exchange.h"

namespace wi::http {

/// The built-in file with this name, such as "web/panel.js".
std::optional<Response> asset(std::string_view name);

}  // namespace wi::http
