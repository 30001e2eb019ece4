#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "app/parameters.h"
#include "app/service.h"

/// cli/ turns a command line into a call of one `Command`, and has the tables and colours that commands print
/// with. It knows no feature: each feature describes its own commands with the types in this header.
namespace wi {

enum class OutputFormat : std::uint8_t { Text, Json };

enum class Occurs : std::uint8_t {
  Optional,  ///< If it is given twice the last value counts, so a wrapper script's choice can be overruled.
  Required,
  Repeatedly,  ///< It is optional, and every value is kept.
};

/// An option or a positional argument. Its value becomes a parameter, just as a route's query does.
struct Option {
  const char* name;       ///< An option is named like "--since", and an argument without dashes.
  const char* parameter;  ///< The value is stored in `Parameters` under this name.
  /// This is what --help calls the value. A flag has null, "N" takes a whole number, and "ID..." takes a
  /// list.
  const char* type;
  const char* help;
  Occurs occurs = Occurs::Optional;
  /// Checks or rewrites the value. It throws std::invalid_argument with words such as "must be a date".
  std::string (*convert)(const std::string& typed) = nullptr;
};

/// Holds what the user typed after a command's name.
struct CommandLine {
  Parameters parameters;
  OutputFormat format = OutputFormat::Text;
  std::optional<Path> config_file;
  SettingOverrides settings;

  /// Throws the Error `bad-config`, unless a broken file is to be read partially.
  LiveConfig load_config(IfBroken if_broken = IfBroken::Throw) const {
    return {config_file, settings, if_broken};
  }
  SampleMode sample_mode() const {
    return parameters.flag("demo", false) ? SampleMode::Always : SampleMode::Never;
  }
};

/// Holds what an ordinary command works with.
struct Invocation {
  Service& service;
  Parameters parameters;
  OutputFormat format = OutputFormat::Text;
  std::string_view name;  ///< The command's name lets several commands share one function.
  /// A command that has failed in part sets this. Its output is still printed, and the exit status is 1.
  std::optional<Error> failure;

  bool wants_json() const { return format == OutputFormat::Json; }
};

/// An ordinary command returns what to print. It gets the --demo flag and a progress bar.
using Action = std::string (*)(Invocation& invocation);
/// A command that streams its output, runs for long or must start quickly does its own set-up and printing.
using CustomAction = std::function<void(const CommandLine& line)>;

/// These are the headings of --help, in their order.
enum class HelpSection : std::uint8_t { Everyday, Control, Storage, AgentData, Setup, Hidden };

struct Command {
  /// A top-level command names its heading in --help, and a subcommand names the command above it.
  std::variant<HelpSection, std::string_view> parent;
  const char* name;
  const char* help;
  const char* example = "";  ///< These words follow the command's name in the example that --help gives.
  std::vector<Option> options;
  /// A command without an action only groups its subcommands.
  std::variant<std::monostate, Action, CustomAction> action;
  IfBroken if_config_is_broken = IfBroken::Throw;  ///< Only an `Action` goes by this.
  /// If it is set, it is called in place of printing any error, even wrong usage. The exit status is then 0.
  void (*on_error)(const Error& error, const CommandLine& line) = nullptr;
};

/// Runs the command that the arguments name. The exit status is 0, 1 if it failed, or 2 for wrong usage.
int run_command_line(std::span<const Command> commands, int argc, char** argv);

/// Makes the error for options that cannot be used as they were given. It gives exit status 2.
Error wrong_usage(std::string_view problem);

/// Makes a path such as "." or "../shop" absolute, and leaves any other text to be matched as it is.
std::string expand_relative_project(const std::string& typed);

constexpr Option kAgentOption{"--agent", "agent", "NAME", "Only dsh, claude, codex or workbuddy"};
constexpr Option kProjectOption{"--project",      "project",
                                "TEXT",           "Only working folders that have this in their path",
                                Occurs::Optional, expand_relative_project};
constexpr Option kExactProjectOption{"--exact-project", "exactProject",
                                     "FOLDER",          "Only the project with this folder or name",
                                     Occurs::Optional,  expand_relative_project};
constexpr Option kSinceOption{"--since", "since", "DATE",
                              "The first day, such as 2026-03-01, yesterday or 7d"};
constexpr Option kUntilOption{"--until", "until", "DATE", "The last day"};
constexpr Option kTimezoneOption{"--timezone", "timezone", "ZONE",
                                 "Whose days, such as Asia/Shanghai or +08:00; by default the system's"};
constexpr Option kForceOption{"--force", "force", nullptr, "Do it. Without this it only previews"};
constexpr Option kDemoOption{"--demo", "demo", nullptr, "Look in the sample history instead of yours"};

}  // namespace wi
