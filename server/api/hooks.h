#pragma once

#include <string>
#include <string_view>

#include "api/changes.h"
#include "api/parameters.h"
#include "api/service.h"

namespace wi::api {

/// What to tell the agent that has called its hook with `input`. Takes `agent`. Installing the hook is what
/// opts in to saving.
Json answer_hook(Service& service, const Parameters& parameters, std::string_view input);
/// If that throws, or cannot be called. It might have been asked about a tool call.
Json answer_hook_in_trouble(const Settings& settings, const Error& error);

struct HookSetup {
  Changes changes;
  std::string_view advice;  ///< What the user must still do.
  bool will_save = false;
};

/// Both take `agent`, `only`, `project` for the current folder's settings alone, and `force`, without which
/// they preview.
HookSetup install_hook(Service& service, const Parameters& parameters);
HookSetup uninstall_hook(Service& service, const Parameters& parameters);

}  // namespace wi::api
