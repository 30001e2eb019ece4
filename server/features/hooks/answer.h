#pragma once

#include <string_view>

#include "app/parameters.h"
#include "app/service.h"
#include "base/json.h"

namespace wi::hooks {

/// What to tell the agent that has called its hook with `input`. Takes `agent`. Installing the hook is what
/// opts in to saving.
Json answer_hook(Service& service, const Parameters& parameters, std::string_view input);
/// If that throws, or cannot be called. It might have been asked about a tool call.
Json answer_hook_in_trouble(const Settings& settings, const Error& error);

}  // namespace wi::hooks
