#pragma once

#include <string_view>

#include "app/parameters.h"
#include "app/service.h"
#include "base/json.h"

namespace wi::hooks {

/// Returns the answer for the agent that has called its hook with `input`. Takes the parameter `agent`. It
/// saves checkpoints without asking, since installing the hook is how the user opts in to that.
Json answer_hook(Service& service, const Parameters& parameters, std::string_view input);
/// Returns the answer for when `answer_hook` has thrown or could not be called. The input may have been a
/// tool call, so the answer is a denial if any rule is armed.
Json answer_hook_after_error(const Settings& settings, const Error& error);

}  // namespace wi::hooks
