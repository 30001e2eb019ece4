#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "app/file_edits.h"
#include "app/parameters.h"
#include "app/service.h"

namespace wi::hooks {

/// The one that `agent` names, or else the one whose protocol the hooks speak.
std::shared_ptr<const Agent> agent_named_in(Service& service, const Parameters& parameters);

/// What that agent is to run, so as to find the files that this process uses.
std::string hook_command(const Service& service, std::string_view agent);

struct HookSetup {
  FileEdits changes;
  std::string_view advice;  ///< What the user must still do.
  bool will_save = false;
};

/// Both take `agent`, `only`, `project` for the current folder's settings alone, and `force`, without which
/// they preview.
HookSetup install_hook(Service& service, const Parameters& parameters);
HookSetup uninstall_hook(Service& service, const Parameters& parameters);

}  // namespace wi::hooks
