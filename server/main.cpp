#include <algorithm>
#include <array>
#include <iterator>

#include "base/process/platform.h"
#include "cli/command.h"
#include "features/automations/feature.h"
#include "features/breakpoints/feature.h"
#include "features/changes/feature.h"
#include "features/checkpoints/feature.h"
#include "features/diagnostics/feature.h"
#include "features/files/feature.h"
#include "features/findings/feature.h"
#include "features/hooks/feature.h"
#include "features/limits/feature.h"
#include "features/mcp/feature.h"
#include "features/prices/feature.h"
#include "features/resume/feature.h"
#include "features/search/feature.h"
#include "features/serve/feature.h"
#include "features/sessions/feature.h"
#include "features/share/feature.h"
#include "features/statusline/feature.h"
#include "features/storage/feature.h"
#include "features/tasks/feature.h"
#include "features/timeline/feature.h"
#include "features/usage/feature.h"
#include "features/workspaces/feature.h"

namespace wi {
namespace {

/// Within each of its headings, --help lists the commands in this order.
constexpr std::array kFeatures{
    sessions::kFeature,  //
    share::kFeature,       search::kFeature,      resume::kFeature,      usage::kFeature,
    plan_limits::kFeature, findings::kFeature,    timeline::kFeature,    changes::kFeature,
    breakpoints::kFeature, checkpoints::kFeature, tasks::kFeature,       files::kFeature,
    storage::kFeature,     workspaces::kFeature,  automations::kFeature, diagnostics::kFeature,
    prices::kFeature,      hooks::kFeature,       statusline::kFeature,  mcp::kFeature,
    serve::kFeature,
};

std::vector<Command> all_commands() {
  std::vector<Command> commands;
  commands.push_back(serve::serve_command(kFeatures));
  for (const Feature& feature : kFeatures) {
    if (feature.commands != nullptr) std::ranges::move(feature.commands(), std::back_inserter(commands));
  }
  return commands;
}

}  // namespace
}  // namespace wi

int main(int argc, char** argv) {
  wi::address_space::reduce_reservations();
  return wi::run_command_line(wi::all_commands(), argc, argv);
}
