#pragma once

#include <string>
#include <string_view>

#include "api/changes.h"
#include "api/parameters.h"
#include "api/service.h"

namespace wi::api {

/// What to tell the agent that has called its hook with `input`. Installing the hook is what opts in to
/// saving.
Json answer_hook(Service& service, std::string_view input);

struct HookSetup {
  Changes changes;
  std::string_view advice;  ///< What the user must still do.
};

/// Both take `agent`, `project` for the current folder's settings alone, and `force`, without which they
/// preview.
HookSetup install_hook(Service& service, const Parameters& parameters);
HookSetup uninstall_hook(Service& service, const Parameters& parameters);

}  // namespace wi::api
