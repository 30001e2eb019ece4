#include <fmt/format.h>

#include <algorithm>

#include "agents/registry.h"
#include "app/common_json.h"
#include "app/formatting.h"
#include "base/limits.h"
#include "base/process/platform.h"
#include "base/text/text.h"
#include "cli/terminal.h"
#include "features/statusline/feature.h"

namespace wi::statusline {
namespace {

// The agent runs this several times a second, so it reads neither the config nor any log. Its input has all
// the figures.
void run_status_line(const CommandLine& line) {
  const StatusLine status = read_status_line(platform::read_standard_input(limits::kConfigBytes));
  if (line.format == OutputFormat::Json) {
    const Json json = Json::object({{"model", status.model},
                                    {"contextTokens", status.context_tokens},
                                    {"contextPercent", status.context_percent},
                                    {"usd", dollars_json(status.dollars)}});
    fmt::print("{}\n", json.text());
    return;
  }

  // The agent shows colours, although it reads from a pipe.
  const Terminal terminal{.has_colour = Terminal::is_colour_allowed()};
  std::string gauge = fmt::format("{} {}", bar_cells(0, 10), kUnknown);
  if (status.context_percent) {
    const double percent = std::max(0.0, *status.context_percent);
    gauge =
        terminal.paint(tone_of_pressure(percent), fmt::format("{} {:.0f}%", bar_cells(percent, 10), percent));
  }
  if (status.context_tokens) gauge += fmt::format(" ({})", compact_count(*status.context_tokens));
  fmt::print("{} · {} · {}\n", printable(excerpt(status.model.value_or(std::string(kUnknown)), 60)), gauge,
             status.dollars ? fmt::format("${:.2f}", *status.dollars) : std::string(kUnknown));
}

}  // namespace

std::vector<Command> commands() {
  return {{HelpSection::Setup,
           "statusline",
           "Print Claude Code's status line: model, context and cost",
           "< status.json",
           {},
           CustomAction(run_status_line)}};
}

}  // namespace wi::statusline
