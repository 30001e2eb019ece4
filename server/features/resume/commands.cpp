#include <fmt/format.h>

#include <chrono>
#include <cstdio>

#include "base/log.h"
#include "base/process/subprocess.h"
#include "features/resume/feature.h"
#include "features/resume/resume.h"

namespace wi::resume {
namespace {

constexpr std::chrono::seconds kOpenerTimeout(3);

/// The index is closed before this returns, so that the agent inherits nothing of it.
Ways ways_for(const CommandLine& line) {
  const LiveConfig config = line.load_config();
  Service service(config, line.sample_mode());
  return find_ways(service, service.history()->complete_id(*line.parameters.text("session")));
}

void print_command(const Ways& ways) {
  const std::optional<Error> obstacle = ways.obstacle();
  if (ways.command.words.empty()) throw Error(obstacle.value());
  const std::optional<std::string> command = ways.command.line();
  if (!command)
    throw Error(ErrorKind::Unsupported, "cannot-resume",
                "The folder's name has a control character, so it is not printed. Leave out --print.");
  if (obstacle) log::warning(obstacle->what());
  fmt::println("{}", *command);
}

void run_resume(const CommandLine& line) {
  const Ways ways = ways_for(line);
  if (line.format == OutputFormat::Json) return fmt::println("{}", ways_json(ways).text());
  const bool only_prints = line.parameters.flag("print", false);
  if (ways.is_page_running) {
    fmt::println("{}", *ways.url);
    if (only_prints) return;
    if (const auto failure = desktop::open(*ways.url, desktop::default_opener(), kOpenerTimeout))
      log::warning(fmt::format("Open that address in your browser, since {}.", *failure));
    return;
  }
  if (ways.url)
    log::info(fmt::format("Once its web page runs with our plugin, the session is at {}", *ways.url));
  if (only_prints) return print_command(ways);
  if (const std::optional<Error> obstacle = ways.obstacle()) throw Error(*obstacle);
  const std::error_code failure = replace_process(ways.command.words, ways.command.folder);
  throw Error(
      ErrorKind::Failed, "cannot-resume",
      fmt::format("{} cannot be run: {}. Is it on the PATH?", ways.command.words.front(), failure.message()));
}

}  // namespace

std::vector<Command> commands() {
  return {{HelpSection::Everyday,
           "resume",
           "Go on with a session in its own agent, in the folder where it began",
           "latest --print",
           {{"session", "session", "ID", R"(An id, its start or end, or "latest")", Occurs::Required},
            {"--print", "print", nullptr, "Only print the command"},
            kDemoOption},
           CustomAction(run_resume)}};
}

}  // namespace wi::resume
