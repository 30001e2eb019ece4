#include "cli/run.h"

#include <fmt/format.h>

#include <cstdio>
#include <thread>

#include "app/common_json.h"
#include "app/formatting.h"
#include "base/log.h"
#include "base/process/platform.h"
#include "base/process/threads.h"
#include "cli/command_line.h"
#include "cli/terminal.h"

namespace wi {
namespace {

constexpr int kFailed = 1;
constexpr int kWrongUsage = 2;

/// Shows the progress of any long work on stderr, if that is a terminal. It erases its line when it is
/// destroyed.
class ProgressBar {
 public:
  explicit ProgressBar(Service& service) : history_(service.history()), work_(service.work_progress()) {
    if (platform::is_stderr_a_terminal()) drawer_ = std::thread([this] { draw_until_done(); });
  }
  ProgressBar(const ProgressBar&) = delete;
  ProgressBar& operator=(const ProgressBar&) = delete;
  ~ProgressBar() {
    done_.notify();
    if (drawer_.joinable()) drawer_.join();
  }

 private:
  void draw_until_done() {
    constexpr std::size_t kWidth = 59;
    bool has_drawn = false;
    const auto draw = [&](std::string_view label, const Progress& progress) {
      const std::uint64_t total = progress.total;
      if (total == 0) return;
      const double percent = 100.0 * static_cast<double>(progress.done) / static_cast<double>(total);
      fmt::print(stderr, "\r{:<{}}",
                 fmt::format("{} {} of {}", label, percent_bar(percent, Tone::Info, {}), size_text(total)),
                 kWidth);
      has_drawn = true;
    };
    AllSessions& sessions = history_->all_sessions();
    while (!done_.wait_for(std::chrono::milliseconds(150))) {
      draw("Reading logs", sessions.summary_indexer().progress());
      draw("Checking logs", sessions.summary_indexer().progress_in_finding_damage());
      draw("Indexing text", sessions.text().progress());
      draw("Working", work_);
    }
    if (has_drawn) fmt::print(stderr, "\r{:{}}\r", "", kWidth);
  }

  std::shared_ptr<History> history_;
  const Progress& work_;
  Wakeup done_;
  std::thread drawer_;
};

/// Returns the exit status.
int run_action(const Command& command, const CommandLine& line) {
  const LiveConfig config = line.load_config(command.if_config_is_broken);
  platform::prefer_speed_to_memory();
  Service service(config, line.sample_mode());
  Invocation invocation{service, line.parameters, line.format, command.name};
  const std::string output = [&] {
    const ProgressBar progress(service);
    return std::get<Action>(command.action)(invocation);
  }();
  fmt::print("{}", output);
  if (!invocation.failure) return 0;
  std::fflush(stdout);
  log::error(invocation.failure->what());
  return kFailed;
}

/// Returns the exit status.
int run_parsed(const ParsedCommandLine& parsed) {
  if (parsed.command == nullptr) {
    std::fputs(parsed.help.c_str(), parsed.was_help_requested ? stdout : stderr);
    return parsed.was_help_requested ? 0 : kWrongUsage;
  }
  const auto* custom = std::get_if<CustomAction>(&parsed.command->action);
  if (custom == nullptr) return run_action(*parsed.command, parsed.line);
  (*custom)(parsed.line);
  return 0;
}

/// Returns the exit status.
int report_failure(const Error& error, const ParsedCommandLine& parsed) {
  if (parsed.command != nullptr && parsed.command->on_error != nullptr) {
    parsed.command->on_error(error, parsed.line);
    return 0;
  }
  log::error(error.what());
  if (parsed.line.format == OutputFormat::Json) std::puts(error_json(error).text().c_str());
  return error.code() == "bad-parameter" || error.code() == "wrong-usage" ? kWrongUsage : kFailed;
}

}  // namespace

int run_command_line(std::span<const Command> commands, int argc, char** argv) {
  platform::prepare_process();
  const ParsedCommandLine parsed = parse_command_line(commands, argc, argv);
  if (parsed.error) return report_failure(*parsed.error, parsed);
  try {
    const int status = run_parsed(parsed);
    if (std::fflush(stdout) != 0) throw_system_error("cannot write the output");
    return status;
  } catch (const std::exception& exception) {
    return report_failure(as_error(exception), parsed);
  }
}

}  // namespace wi
