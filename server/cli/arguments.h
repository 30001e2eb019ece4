#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "cli/query_commands.h"

namespace wi::cli {

enum class Action : std::uint8_t { None, Help, Serve, Show, Export, Query, StatusLine, Hook, Token };

/// What the command line asks for.
struct Arguments {
  /// With a `mistake`, this and the rest are as far as they could be made out.
  Action action = Action::None;
  std::optional<Error> mistake;
  std::string help;  ///< For `None` and `Help`.

  std::optional<Path> config_file;
  SettingChoices settings;
  bool json = false;
  bool demo = false;
  bool no_demo = false;
  bool exit_with_stdin = false;
  std::string session;
  api::Parameters parameters;
  std::optional<QueryCommand> query;
  std::optional<api::ExportFormat> export_format;
};

Arguments parse_arguments(int argc, char** argv);

}  // namespace wi::cli
