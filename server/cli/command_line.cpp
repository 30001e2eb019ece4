#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>
#include <cstdio>
#include <sstream>
#include <thread>

#include "agents/registry.h"
#include "app/common_json.h"
#include "app/formatting.h"
#include "base/log.h"
#include "base/process/platform.h"
#include "base/process/threads.h"
#include "base/text/text.h"
#include "cli/command.h"
#include "cli/terminal.h"

namespace wi {
namespace {

struct ParsedCommandLine {
  /// It is null if no command was named, or if --help or --version was given.
  const Command* command = nullptr;
  CommandLine line;
  /// After wrong usage, the other fields hold as much as could be parsed.
  std::optional<Error> error;
  std::string help;  ///< This is the text to print when there is no command to run.
  bool was_help_requested = false;
};

/// The headings are in the order of `HelpSection`. CLI11 hides a command whose heading is empty.
constexpr std::array kHelpHeadings{"EVERYDAY",
                                   "STOP AN AGENT, OR CARRY ITS WORK ON",
                                   "FREE DISK SPACE, AND BACK UP",
                                   "LOOK UP WHAT AGENTS KEEP",
                                   "SET UP AND CHECK",
                                   ""};

/// Calls `store` with each value that the option is given.
CLI::Option* add_text_option(CLI::App& app, const char* name, const char* type, const std::string& help,
                             const std::function<void(std::string)>& store) {
  return app.add_option(name, help)->type_name(type)->take_all()->each(store);
}

void add_session_dir(const std::string& typed, SettingOverrides& settings) {
  const std::vector<std::string_view> agents = agent_names();
  const std::size_t equals = typed.find('=');
  const std::string agent = ascii_lowercase(typed.substr(0, equals));
  if (equals == std::string::npos || std::ranges::find(agents, agent) == agents.end())
    throw CLI::ValidationError(fmt::format("must be AGENT=DIR, with one of: {}", fmt::join(agents, ", ")));
  settings.session_dirs[agent] = platform::absolute_path(typed.substr(equals + 1));
}

void add_common_options(CLI::App& app, CommandLine& line) {
  app.add_flag_callback("--json", [&line] { line.format = OutputFormat::Json; }, "Print JSON");
  add_text_option(app, "--config", "FILE", "The config file",
                  [&line](const std::string& typed) { line.config_file = platform::absolute_path(typed); });
  add_text_option(
      app, "--state-dir", "DIR", "Where the index and the token are kept",
      [&line](const std::string& typed) { line.settings.state_dir = platform::absolute_path(typed); });
  add_text_option(app, "--session-dir", "AGENT=DIR", "Where an agent's logs were moved to",
                  [&line](const std::string& typed) { add_session_dir(typed, line.settings); });
}

std::string converted(const Option& option, const std::string& typed) {
  try {
    if (option.convert != nullptr) return option.convert(typed);
  } catch (const std::invalid_argument& error) {
    throw CLI::ValidationError(error.what());
  }
  if (option.type == std::string_view("N") && !parse_count(typed))
    throw CLI::ValidationError(fmt::format(R"(must be a whole number, not "{}")", typed));
  return typed;
}

CLI::Option* add_option(CLI::App& app, const Option& option, Parameters& parameters) {
  if (option.type == nullptr) {
    return app.add_flag_callback(
        option.name, [&option, &parameters] { parameters.set(option.parameter, "true"); }, option.help);
  }
  if (const std::string type = option.type; type.ends_with("...")) {
    const auto add_all = [&option, &parameters](const std::vector<std::string>& values) {
      for (const std::string& value : values)
        parameters.values.emplace(option.parameter, converted(option, value));
    };
    const bool is_positional = option.name[0] != '-';
    return app.add_option_function<std::vector<std::string>>(option.name, add_all, option.help)
        ->type_name(type.substr(0, type.find('.')))
        ->allow_extra_args(is_positional);
  }
  return add_text_option(app, option.name, option.type, option.help,
                         [&option, &parameters](const std::string& typed) {
                           if (option.occurs != Occurs::Repeatedly) parameters.values.erase(option.parameter);
                           parameters.values.emplace(option.parameter, converted(option, typed));
                         });
}

CLI::App& add_command(CLI::App& parent, const Command& command, ParsedCommandLine& parsed) {
  CLI::App& app = *parent.add_subcommand(command.name, command.help);
  add_common_options(app, parsed.line);
  if (std::holds_alternative<std::monostate>(command.action)) return *app.require_subcommand(1)->footer("");

  // This runs before the options are checked, so that wrong usage is known to be this command's.
  app.preparse_callback([&parsed, &command](std::size_t /*words_left*/) { parsed.command = &command; });
  app.footer(fmt::format("Example: workspace-inspector {}{} {}",
                         parent.get_parent() != nullptr ? parent.get_name() + " " : "", command.name,
                         command.example));
  // A group of commands shows the example of its first one.
  if (parent.get_footer().empty()) parent.footer(app.get_footer());
  for (const Option& option : command.options)
    add_option(app, option, parsed.line.parameters)->required(option.occurs == Occurs::Required);
  if (std::holds_alternative<Action>(command.action)) add_option(app, kDemoOption, parsed.line.parameters);
  return app;
}

void add_commands(CLI::App& app, std::span<const Command> commands, ParsedCommandLine& parsed) {
  for (std::size_t section = 0; section < kHelpHeadings.size(); ++section) {
    for (const Command& command : commands) {
      const auto* own_section = std::get_if<HelpSection>(&command.parent);
      if (own_section == nullptr || *own_section != static_cast<HelpSection>(section)) continue;
      CLI::App& added = add_command(app, command, parsed);
      for (const Command& subcommand : commands) {
        const auto* parent = std::get_if<std::string_view>(&subcommand.parent);
        if (parent != nullptr && *parent == command.name) add_command(added, subcommand, parsed);
      }
      // The heading is set last, since subcommands would inherit it.
      added.group(kHelpHeadings[section]);
    }
  }
}

/// The result points into `commands`.
ParsedCommandLine parse_command_line(std::span<const Command> commands, int argc, char** argv) {
  ParsedCommandLine parsed;
  CLI::App app("Workspace Inspector shows what your coding agent is doing.", "workspace-inspector");
  argv = app.ensure_utf8(argv);
  app.set_version_flag("--version", std::string(kVersion));
  app.require_subcommand(0, 1);
  app.footer("Example: workspace-inspector serve");
  add_common_options(app, parsed.line);
  add_commands(app, commands, parsed);

  try {
    app.parse(argc, argv);
    if (parsed.command == nullptr) parsed.help = app.help();
  } catch (const CLI::Success& request) {
    std::ostringstream help;
    app.exit(request, help);
    return {.help = help.str(), .was_help_requested = true};
  } catch (const CLI::ParseError& error) {
    parsed.error = wrong_usage(error.what());
  } catch (const std::exception& error) {
    parsed.error = as_error(error);
  }
  if (parsed.error) {
    // Parsing may have stopped before it came to --json.
    const bool wants_json = std::find(argv, argv + argc, std::string_view("--json")) != argv + argc;
    parsed.line.format = wants_json ? OutputFormat::Json : OutputFormat::Text;
  }
  return parsed;
}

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
      draw("Indexing edits", sessions.edits().progress());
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
  const bool is_mistyped = error.code() == "bad-parameter" || error.code() == "bad-pattern";
  return is_mistyped || error.code() == "wrong-usage" ? kWrongUsage : kFailed;
}

}  // namespace

Error wrong_usage(std::string_view problem) {
  return {ErrorKind::BadInput, "wrong-usage", fmt::format("{}. See --help.", problem)};
}

std::string expand_relative_project(const std::string& typed) {
  const bool is_relative_path = typed.starts_with('.') && platform::is_relative_or_home_path(typed);
  return is_relative_path ? (platform::absolute_path(typed) / "").string() : typed;
}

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
