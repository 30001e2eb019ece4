#include "cli/cli.h"

#include <fmt/format.h>

#include <cstdio>

#include "api/problems.h"
#include "base/log.h"
#include "base/platform.h"
#include "cli/arguments.h"
#include "cli/progress_bar.h"

namespace wi::cli {
namespace {

constexpr int kFailed = 1;
constexpr int kWrongUsage = 2;

api::SampleMode sample_mode(const Arguments& arguments) {
  if (arguments.demo) return api::SampleMode::Always;
  const bool may_stand_in = arguments.action == Action::Serve && !arguments.no_demo;
  return may_stand_in ? api::SampleMode::UntilThereIsHistory : api::SampleMode::Never;
}

/// Returns the exit status.
int run_query(const LiveConfig& config, const Arguments& arguments, Format format) {
  platform::prefer_speed_to_memory();
  api::Service service(config, sample_mode(arguments));
  Invocation invocation{service, arguments.parameters, format, arguments.query->name};
  const std::string output = [&] {
    const ProgressBar progress(service);
    return arguments.query->run(invocation);
  }();
  fmt::print("{}", output);
  if (!invocation.failure) return 0;
  std::fflush(stdout);
  log::error(invocation.failure->what());
  return kFailed;
}

/// Returns the exit status.
int act_on(const Arguments& arguments) {
  const Format format = arguments.json ? Format::Json : Format::Text;
  const IfBroken usual = arguments.action == Action::Hook ? IfBroken::Salvage : IfBroken::Throw;
  const auto config = [&] {
    return LiveConfig(arguments.config_file, arguments.settings,
                      arguments.query ? arguments.query->if_config_is_broken : usual);
  };
  const api::SampleMode sample = sample_mode(arguments);
  switch (arguments.action) {
    case Action::None: std::fputs(arguments.help.c_str(), stderr); return kWrongUsage;
    case Action::Query: return run_query(config(), arguments, format);
    case Action::Help: std::fputs(arguments.help.c_str(), stdout); break;
    case Action::StatusLine: print_status_line(format); break;
    case Action::Hook: answer_hook(config(), arguments.parameters); break;
    case Action::Token: print_token(config(), format); break;
    case Action::Show: show(config(), arguments.session, sample, format); break;
    case Action::Export:
      export_session(config(), arguments.session, sample,
                     arguments.export_format.value_or(api::ExportFormat::Markdown));
      break;
    case Action::Serve: {
      LiveConfig followed = config();
      serve(followed, {sample, arguments.exit_with_stdin}, format);
    }
  }
  return 0;
}

/// Returns the exit status.
int report_failure(const Error& error, const Arguments& arguments) {
  if (arguments.action == Action::Hook) {
    answer_hook_with(error, arguments.config_file, arguments.settings);
    return 0;
  }
  log::error(error.what());
  if (arguments.json) std::puts(api::error_json(error).text().c_str());
  return error.code() == "bad-parameter" || error.code() == "wrong-usage" ? kWrongUsage : kFailed;
}

}  // namespace

int run(int argc, char** argv) {
  platform::prepare_process();
  const Arguments arguments = parse_arguments(argc, argv);
  if (arguments.mistake) return report_failure(*arguments.mistake, arguments);
  try {
    const int status = act_on(arguments);
    if (std::fflush(stdout) != 0) throw_system_error("cannot write the output");
    return status;
  } catch (const std::exception& exception) {
    return report_failure(api::as_error(exception), arguments);
  }
}

}  // namespace wi::cli
