#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "app/common_json.h"
#include "app/parameters.h"
#include "app/service.h"

namespace wi::hooks {

/// Returns the agent that the parameter `agent` names, or by default the one whose protocol the hooks follow.
std::shared_ptr<const Agent> agent_named_in(Service& service, const Parameters& parameters);

/// Returns the command line that `agent` is to run as its hook. Its flags lead the hook to the config file
/// and folders that this process uses.
std::string hook_command(const Service& service, std::string_view agent);

struct HookSetup {
  FileEdits changes;
  std::string_view advice;  ///< This tells the user what is left to do.
  bool will_save_checkpoints = false;
};

/// Installing and uninstalling take the parameters `agent`, `only`, `project` and `force`. With `project`
/// they edit the current folder's settings instead of the user's. Without `force` they only preview.
HookSetup install_hook(Service& service, const Parameters& parameters);
HookSetup uninstall_hook(Service& service, const Parameters& parameters);

}  // namespace wi::hooks
