#pragma once

#include <vector>

#include "api/parameters.h"
#include "cli/commands.h"

/// The commands over all sessions. Their options are their routes' parameters, so each is only described
/// here.
namespace wi::cli {

struct Option {
  const char* name;       ///< "--since", or without dashes for an argument.
  const char* parameter;  ///< What the route calls it.
  const char* type;       ///< Null for a flag.
  const char* help;
};

struct Invocation {
  api::Service& service;
  api::Parameters parameters;
  Format format = Format::Text;
};

struct QueryCommand {
  const char* group;  ///< The command that it is a subcommand of, if any.
  const char* name;
  const char* help;
  const char* example;
  std::vector<Option> options;
  /// Returns what to print.
  std::string (*run)(Invocation& invocation);
};

constexpr Option kAgentOption{"--agent", "agent", "NAME", "Only dsh, claude or codex"};
constexpr Option kProjectOption{"--project", "project", "TEXT",
                                "Only working folders that have this in their path"};
constexpr Option kSinceOption{"--since", "since", "DATE", "The first day, such as 2026-03-01"};
constexpr Option kUntilOption{"--until", "until", "DATE", "The last day"};
constexpr Option kTimezoneOption{"--timezone", "timezone", "ZONE",
                                 "Whose days, such as Asia/Shanghai; by default the system's"};

QueryCommand list_command();
QueryCommand active_command();
QueryCommand search_command();
QueryCommand usage_command();
QueryCommand doctor_command();

}  // namespace wi::cli
