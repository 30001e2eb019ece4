#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "api/parameters.h"
#include "cli/commands.h"

/// The commands over all sessions. Their options are their routes' parameters, so each is only described
/// here.
namespace wi::cli {

enum class Need : std::uint8_t { Optional, Required };

struct Option {
  const char* name;       ///< "--since", or without dashes for an argument.
  const char* parameter;  ///< What the route calls it.
  const char* type;       ///< Null for a flag. With "..." at its end, it takes any number.
  const char* help;
  Need need = Need::Optional;
};

struct Invocation {
  api::Service& service;
  api::Parameters parameters;
  Format format = Format::Text;
  std::string_view name;         ///< The command's own.
  std::optional<Error> failure;  ///< Set by a command that has something to print all the same.
};

struct QueryCommand {
  const char* group;  ///< The command that it is a subcommand of, if any.
  const char* name;
  const char* help;
  const char* example;
  std::vector<Option> options;
  /// Returns what to print.
  std::string (*run)(Invocation& invocation);
  IfBroken if_config_is_broken = IfBroken::Throw;
};

constexpr Option kAgentOption{"--agent", "agent", "NAME", "Only dsh, claude, codex or workbuddy"};
constexpr Option kProjectOption{"--project", "project", "TEXT",
                                "Only working folders that have this in their path"};
constexpr Option kSinceOption{"--since", "since", "DATE", "The first day, such as 2026-03-01"};
constexpr Option kUntilOption{"--until", "until", "DATE", "The last day"};
constexpr Option kTimezoneOption{"--timezone", "timezone", "ZONE",
                                 "Whose days, such as Asia/Shanghai; by default the system's"};
constexpr Option kForceOption{"--force", "force", nullptr, "Do it. Without this it only previews"};

QueryCommand list_command();
QueryCommand active_command();
QueryCommand search_command();
QueryCommand usage_command();
QueryCommand doctor_command();
/// What the program starts itself with, to post to the webhook.
QueryCommand delivery_command();
std::vector<QueryCommand> storage_commands();
std::vector<QueryCommand> housekeeping_commands();
std::vector<QueryCommand> automation_commands();
std::vector<QueryCommand> workspace_commands();
std::vector<QueryCommand> checkpoint_commands();
std::vector<QueryCommand> hook_commands();
std::vector<QueryCommand> breakpoint_commands();
std::vector<QueryCommand> task_commands();

}  // namespace wi::cli
