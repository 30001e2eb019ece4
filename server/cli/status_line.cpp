#include <fmt/format.h>

#include <algorithm>

#include "agents/registry.h"
#include "api/shapes.h"
#include "api/wording.h"
#include "base/limits.h"
#include "base/platform.h"
#include "base/text.h"
#include "cli/commands.h"
#include "cli/report_rows.h"

namespace wi::cli {

// It runs several times a second, so it reads neither the config nor any log: the input has all three
// figures.
void print_status_line(Format format) {
  const StatusLine status = read_status_line(platform::read_standard_input(limits::kConfigBytes));
  if (format == Format::Json) {
    const Json json = Json::object({{"model", status.model},
                                    {"contextTokens", status.context_tokens},
                                    {"contextPercent", status.context_percent},
                                    {"usd", api::dollars_json(status.dollars)}});
    fmt::print("{}\n", json.text());
    return;
  }

  // The agent shows colours, although it reads from a pipe.
  const Terminal terminal{.has_colour = Terminal::is_colour_allowed()};
  std::string gauge = fmt::format("{} {}", cells(0, 10), kUnknown);
  if (status.context_percent) {
    const double percent = std::max(0.0, *status.context_percent);
    gauge = terminal.paint(tone_of_pressure(percent), fmt::format("{} {:.0f}%", cells(percent, 10), percent));
  }
  if (status.context_tokens) gauge += fmt::format(" ({})", api::compact_count(*status.context_tokens));
  fmt::print("{} · {} · {}\n", printable(excerpt(status.model.value_or(std::string(kUnknown)), 60)), gauge,
             status.dollars ? fmt::format("${:.2f}", *status.dollars) : std::string(kUnknown));
}

}  // namespace wi::cli
