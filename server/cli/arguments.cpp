#include "cli/arguments.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <sstream>

#include "agents/registry.h"
#include "api/health.h"
#include "api/problems.h"
#include "base/platform.h"
#include "base/text.h"

namespace wi::cli {
namespace {

/// An option given twice takes its last value, so that a wrapper script's choices can be overruled.
template <typename Store>
CLI::Option* add_text(CLI::App& app, const char* name, const char* type, const std::string& help,
                      Store store) {
  return app.add_option(name, help)->type_name(type)->take_all()->each(store);
}

void add_path(CLI::App& app, const char* name, const char* type, const char* help,
              std::optional<Path>& path) {
  add_text(app, name, type, help,
           [&path](const std::string& typed) { path = platform::absolute_path(typed); });
}

void add_number(CLI::App& app, const char* name, const char* help, IntegerRange range,
                std::optional<int>& number) {
  add_text(app, name, "N", help, [range, &number](const std::string& typed) {
    const std::optional<std::size_t> count = parse_count(typed);
    if (!count || std::cmp_less(*count, range.min) || std::cmp_greater(*count, range.max)) {
      throw CLI::ValidationError(
          fmt::format(R"(must be a whole number from {} to {}, not "{}")", range.min, range.max, typed));
    }
    number = static_cast<int>(*count);
  });
}

void add_common_options(CLI::App& app, Arguments& arguments) {
  SettingChoices& settings = arguments.settings;
  app.add_flag("--json", arguments.json, "Print JSON");
  add_path(app, "--config", "FILE", "The config file", arguments.config_file);
  add_path(app, "--state-dir", "DIR", "Where the index and the token are kept", settings.state_dir);
  add_text(app, "--session-dir", "AGENT=DIR", "Where an agent's logs were moved to",
           [&](const std::string& typed) {
             const std::vector<std::string_view> agents = agent_names();
             const std::size_t equals = typed.find('=');
             const std::string agent = ascii_lowercase(typed.substr(0, equals));
             if (equals == std::string::npos || std::ranges::find(agents, agent) == agents.end()) {
               throw CLI::ValidationError(
                   fmt::format("must be AGENT=DIR, with one of: {}", fmt::join(agents, ", ")));
             }
             settings.session_dirs[agent] = platform::absolute_path(typed.substr(equals + 1));
           });
}

CLI::App& add_command(CLI::App& app, Action action, const char* name, const char* help, const char* example,
                      Arguments& arguments) {
  CLI::App& command = *app.add_subcommand(name, help);
  command.preparse_callback([&arguments, action](std::size_t /*words_left*/) { arguments.action = action; });
  command.footer(fmt::format("Example: workspace-inspector {}{} {}",
                             app.get_parent() != nullptr ? app.get_name() + " " : "", name, example));
  add_common_options(command, arguments);
  return command;
}

void add_serve(CLI::App& app, Arguments& arguments) {
  CLI::App& serve =
      add_command(app, Action::Serve, "serve", "Serve the panel and the API, and print their URL",
                  "--root ~/projects", arguments);
  SettingChoices& settings = arguments.settings;
  add_number(serve, "--port", "The port on 127.0.0.1; 0 picks a free one", kPortRange, settings.port);
  add_text(serve, "--auto-checkpoint", "BOOL", "Whether a turn's end in DSH saves a checkpoint",
           [&](const std::string& typed) {
             if (typed != "true" && typed != "false") throw CLI::ValidationError("must be true or false");
             settings.auto_checkpoint = typed == "true";
           });
  add_number(serve, "--max-entries-per-dir", "The most entries in one page of a folder", kEntriesPerDirRange,
             settings.max_entries_per_dir);
  add_text(serve, "--root", "DIR", "One more folder that may be browsed",
           [&](const std::string& typed) { settings.roots.push_back(platform::absolute_path(typed)); });
  add_text(serve, "--open-command", "WORD", "The program that opens files; repeat for each of its arguments",
           [&](const std::string& word) { settings.open_command.push_back(word); });
  CLI::Option* demo = serve.add_flag("--demo", arguments.demo, "Serve the sample history instead of yours");
  serve.add_flag("--no-demo", arguments.no_demo, "Never serve the sample, even with no history")
      ->excludes(demo);
  serve.add_flag("--exit-with-stdin", arguments.exit_with_stdin, "Stop when the pipe on stdin closes");
}

void add_session(CLI::App& command, Arguments& arguments) {
  command.add_option("session", arguments.session, "An id, its start or end, \"latest\", or a log file")
      ->type_name("ID|LOGFILE")
      ->required();
  command.add_flag("--demo", arguments.demo, "Look in the sample history instead of yours");
}

void add_show(CLI::App& app, Arguments& arguments) {
  CLI::App& show =
      add_command(app, Action::Show, "show", "Print a session's usage, context, cost, tools and outline",
                  "latest --json", arguments);
  add_session(show, arguments);
}

void add_export(CLI::App& app, Arguments& arguments) {
  CLI::App& command = add_command(app, Action::Export, "export", "Print a session's whole conversation",
                                  "latest > session.md", arguments);
  add_session(command, arguments);
  add_text(command, "--format", "FORMAT", "markdown (the default) or json", [&](const std::string& typed) {
    arguments.export_format = api::export_format_named(typed);
    if (!arguments.export_format) throw CLI::ValidationError("must be markdown or json");
  });
  command.callback([&] {
    if (arguments.json && arguments.export_format == api::ExportFormat::Markdown) {
      throw CLI::ValidationError("--json and --format markdown contradict each other");
    }
    if (arguments.json) arguments.export_format = api::ExportFormat::Json;
  });
}

void add_query_option(CLI::App& command, const Option& option, api::Parameters& parameters) {
  const auto set = [&parameters, name = option.parameter](const std::string& value) {
    parameters.values.erase(name);
    parameters.values.emplace(name, value);
  };
  if (option.type == nullptr) {
    command.add_flag_callback(option.name, [set] { set("true"); }, option.help);
  } else if (option.parameter == std::string_view("q")) {
    // So that words need no quotes around them.
    const auto join = [set](const std::vector<std::string>& words) {
      set(fmt::to_string(fmt::join(words, " ")));
    };
    command.add_option_function<std::vector<std::string>>(option.name, join, option.help)
        ->type_name(option.type)
        ->required();
  } else if (std::string_view(option.type).ends_with("...")) {
    const auto add = [&parameters, name = option.parameter](const std::vector<std::string>& values) {
      for (const std::string& value : values) parameters.values.emplace(name, value);
    };
    command.add_option_function<std::vector<std::string>>(option.name, add, option.help)
        ->type_name(
            std::string(std::string_view(option.type).substr(0, std::string_view(option.type).find('.'))))
        ->allow_extra_args(option.name[0] != '-');
  } else if (option.type == std::string_view("N")) {
    add_text(command, option.name, option.type, option.help, [set](const std::string& typed) {
      if (!parse_count(typed))
        throw CLI::ValidationError(fmt::format(R"(must be a whole number, not "{}")", typed));
      set(typed);
    });
  } else if (option.parameter == std::string_view("project")) {
    add_text(command, option.name, option.type, option.help, [set](const std::string& typed) {
      const bool is_relative_path =
          typed == "." || typed == ".." || typed.starts_with("./") || typed.starts_with("../");
      set(is_relative_path ? (platform::absolute_path(typed) / "").string() : typed);
    });
  } else {
    add_text(command, option.name, option.type, option.help, set);
  }
}

void add_query(CLI::App& app, const QueryCommand& query, Arguments& arguments) {
  CLI::App& parent = query.group != nullptr ? *app.get_subcommand(query.group) : app;
  CLI::App& command = add_command(parent, Action::Query, query.name, query.help, query.example, arguments);
  if (parent.get_footer().empty()) parent.footer(command.get_footer());
  for (const Option& option : query.options) {
    add_query_option(command, option, arguments.parameters);
    if (option.need == Need::Required) command.get_options().back()->required();
  }
  command.add_flag("--demo", arguments.demo, "Look in the sample history instead of yours");
  command.callback([&arguments, query] { arguments.query = query; });
}

void add_queries(CLI::App& app, Arguments& arguments) {
  const auto add_group = [&](const char* name, const char* help) {
    add_common_options(*app.add_subcommand(name, help)->require_subcommand(1)->footer(""), arguments);
  };
  const auto add_all = [&](const std::vector<QueryCommand>& queries) {
    for (const QueryCommand& query : queries) add_query(app, query, arguments);
  };
  add_group("sessions", "List sessions, all or the live ones, or delete some");
  add_all({list_command(), active_command(), search_command(), usage_command(), doctor_command()});
  add_group("trash", "List, restore or empty what was deleted");
  add_all(storage_commands());
  add_all(housekeeping_commands());
  add_group("automations", "List or show WorkBuddy's scheduled prompts");
  add_all(automation_commands());
  add_group("workspaces", "List or show the folders that agents have worked in");
  add_all(workspace_commands());
  add_group("checkpoint", "Save where the work stands, and hand it to a new session");
  add_all(checkpoint_commands());
  add_group("break", "Set breakpoints, and answer the calls that they pause");
  add_all(breakpoint_commands());
  add_group("task", "Track a pipeline's tasks, and clean up after them");
  add_all(task_commands());
  add_query(app, delivery_command(), arguments);
  app.get_subcommand(delivery_command().name)->group("");
}

void add_hook(CLI::App& app, Arguments& arguments) {
  CLI::App& hook = add_command(app, Action::Hook, "hook", "Answer an agent's hook, or install it",
                               "--agent claude < input.json", arguments);
  add_query_option(hook, {"--agent", "agent", "NAME", "Who is calling: claude (the default), codex or dsh"},
                   arguments.parameters);
  for (const QueryCommand& query : hook_commands()) add_query(app, query, arguments);
}

void add_commands(CLI::App& app, Arguments& arguments) {
  app.set_version_flag("--version", std::string(api::version()));
  app.require_subcommand(0, 1);
  app.footer("Example: workspace-inspector serve");
  add_common_options(app, arguments);
  add_serve(app, arguments);
  add_show(app, arguments);
  add_export(app, arguments);
  add_queries(app, arguments);
  add_command(app, Action::StatusLine, "statusline",
              "Print Claude Code's status line: model, context and cost", "< status.json", arguments);
  add_hook(app, arguments);
  add_command(app, Action::Token, "token", "Print the token that lets other callers use the API", "--json",
              arguments);
}

}  // namespace

Arguments parse_arguments(int argc, char** argv) {
  Arguments arguments;
  CLI::App app("Workspace Inspector shows what your coding agent is doing.", "workspace-inspector");
  argv = app.ensure_utf8(argv);
  add_commands(app, arguments);
  try {
    app.parse(argc, argv);
    if (arguments.action == Action::None) arguments.help = app.help();
  } catch (const CLI::Success& request) {
    std::ostringstream help;
    app.exit(request, help);
    return {.action = Action::Help, .help = help.str()};
  } catch (const CLI::ParseError& error) {
    arguments.mistake.emplace(Fault::BadInput, "wrong-usage", fmt::format("{}. See --help.", error.what()));
  } catch (const std::exception& error) {
    arguments.mistake = api::as_error(error);
  }
  if (arguments.mistake)
    arguments.json = std::find(argv, argv + argc, std::string_view("--json")) != argv + argc;
  return arguments;
}

}  // namespace wi::cli
