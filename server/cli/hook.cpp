#include <fmt/format.h>

#include "agents/hooks.h"
#include "api/hooks.h"
#include "base/limits.h"
#include "cli/commands.h"
#include "cli/terminal.h"

namespace wi::cli {

void answer_hook(const LiveConfig& config) {
  api::Service service(config, api::SampleMode::Never);
  fmt::print("{}\n", api::answer_hook(service, read_standard_input(limits::kLogLineBytes)).text());
}

void answer_hook_with(const Error& error) {
  fmt::print("{}\n", hook_answer_with_message(fmt::format("Workspace Inspector: {}", error.what())).text());
}

}  // namespace wi::cli
