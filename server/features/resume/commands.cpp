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
ResumeOptions options_for(const CommandLine& line) {
  const LiveConfig config = line.load_config();
  Service service(config, line.sample_mode());
  return find_options(service, service.history()->complete_id(*line.parameters.text("session")));
}

void print_command(const ResumeOptions& options) {
  if (options.command.words.empty()) throw Error(options.error.value());
  const std::optional<std::string> command = options.command.line();
  if (!command)
    throw Error(ErrorKind::Unsupported, "cannot-resume",
                "The folder's name has a control character, so it is not printed. Leave out --print.");
  if (options.error) log::warning(options.error->what());
  fmt::println("{}", *command);
}

void run_resume(const CommandLine& line) {
  const ResumeOptions options = options_for(line);
  if (line.format == OutputFormat::Json) return fmt::println("{}", options_json(options).text());
  // No agent knows the sample's sessions.
  const bool only_prints = line.parameters.flag("print", false) || line.sample_mode() == SampleMode::Always;
  if (options.is_page_running) {
    fmt::println("{}", *options.url);
    if (only_prints) return;
    if (const auto failure = desktop::open(*options.url, desktop::default_opener(), kOpenerTimeout))
      log::warning(fmt::format("Open that address in your browser, since {}.", *failure));
    return;
  }
  if (options.url)
    log::info(fmt::format("Once its web page runs with our plugin, the session is at {}", *options.url));
  if (only_prints) return print_command(options);
  if (options.error) throw Error(*options.error);
  const std::error_code failure = replace_process(options.command.words, options.command.folder);
  throw Error(ErrorKind::Failed, "cannot-resume",
              fmt::format("{} cannot be run: {}. Is it on the PATH?", options.command.words.front(),
                          failure.message()));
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
