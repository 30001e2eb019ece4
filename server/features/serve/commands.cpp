#include <fmt/format.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <future>
#include <list>
#include <stdexcept>
#include <thread>
#include <utility>

#include "app/access_token.h"
#include "base/log.h"
#include "base/process/platform.h"
#include "base/text/text.h"
#include "features/serve/feature.h"
#include "http/server.h"

namespace wi::serve {
namespace {

constexpr std::chrono::milliseconds kConfigPollInterval(100);
constexpr std::chrono::milliseconds kShutdownTimeout(500);

/// Listens on the port that the settings name, and moves when they name another.
class Listeners {
 public:
  Listeners(Router& router, int port, OutputFormat format) : router_(router), format_(format), port_(port) {
    listen_on(port);
  }

  void move_to(int port) {
    if (std::exchange(port_, port) == port || port == 0 || port == servers_.back().port()) return;
    try {
      Server& old = servers_.back();
      listen_on(port);
      old.stop();
    } catch (const Error& error) {
      log::warning(fmt::format("{} Staying on port {}.", error.what(), servers_.back().port()));
    }
  }

  /// Stops listening, and waits for the connections to end.
  void close() { servers_.clear(); }

 private:
  void listen_on(int port) {
    std::string url = fmt::format("http://127.0.0.1:{}", servers_.emplace_back(router_, port).port());
    // The token goes in a fragment, which stays in the browser and out of request lines and logs.
    if (!can_identify_peers()) url += "/#token=" + router_.guard().token();
    std::puts((format_ == OutputFormat::Json ? Json::object({{"url", url}}).text() : url).c_str());
    std::fflush(stdout);
  }

  Router& router_;
  OutputFormat format_;
  int port_;
  std::list<Server> servers_;  // The last one listens, and the others may still be finishing.
};

/// Runs a feature's background job for as long as it lives.
class BackgroundJob {
 public:
  BackgroundJob(const Feature& feature, Service& service)
      : thread_(feature.background_job, std::ref(service), std::ref(stop_)) {}
  BackgroundJob(const BackgroundJob&) = delete;
  BackgroundJob& operator=(const BackgroundJob&) = delete;
  ~BackgroundJob() {
    stop_.notify();
    thread_.join();
  }

 private:
  Wakeup stop_;
  std::thread thread_;
};

Router make_router(std::span<const Feature> features, Service& service, EventLoop& loop) {
  std::vector<Route> routes;
  std::vector<TopicFactory> topics;
  for (const Feature& feature : features) {
    if (feature.routes != nullptr) std::ranges::move(feature.routes(), std::back_inserter(routes));
    if (feature.topics != nullptr) topics.push_back(feature.topics);
  }
  return {service, loop, std::move(routes), std::move(topics)};
}

/// Adds the settings that only `serve` has options for.
SettingOverrides overrides_in(const CommandLine& line) {
  const Parameters& given = line.parameters;
  const auto number = [&](const std::string& name) {
    return given.text(name) ? std::optional(static_cast<int>(given.count(name, 0))) : std::nullopt;
  };
  SettingOverrides settings = line.settings;
  settings.port = number("port");
  settings.max_entries_per_dir = number("maxEntriesPerDir");
  if (given.text("autoCheckpoint")) settings.auto_checkpoint = given.flag("autoCheckpoint", false);
  for (const std::string& root : given.all("roots")) settings.roots.push_back(platform::absolute_path(root));
  settings.open_command = given.all("openCommand");
  return settings;
}

SampleMode sample_mode_in(const CommandLine& line) {
  const bool refuses_sample = line.parameters.flag("noDemo", false);
  if (line.sample_mode() == SampleMode::Never)
    return refuses_sample ? SampleMode::Never : SampleMode::UntilThereIsHistory;
  if (refuses_sample) throw wrong_usage("--demo excludes --no-demo");
  return SampleMode::Always;
}

/// Serves until a signal tells it to stop, or with --exit-with-stdin until stdin closes.
void run_server(std::span<const Feature> features, const CommandLine& line) {
  const SampleMode sample_mode = sample_mode_in(line);
  LiveConfig config(line.config_file, overrides_in(line));
  Wakeup stop;
  EventLoop loop;
  const auto ask_to_stop = [&stop] { stop.notify(); };
  const std::array subscriptions{
      loop.on_signal(SIGINT, ask_to_stop), loop.on_signal(SIGTERM, ask_to_stop),
      line.parameters.flag("exitWithStdin", false) ? loop.on_stdin_closed(ask_to_stop) : nullptr};

  Service service(config, sample_mode, Lifetime::Resident);
  Router router = make_router(features, service, loop);
  Listeners listeners(router, config.current()->settings.port, line.format);
  if (service.is_sample()) {
    log::info(sample_mode == SampleMode::Always
                  ? "Serving a sample history."
                  : "Found no agent history, so this is a sample. Yours takes its place once there is some.");
  }
  std::list<BackgroundJob> jobs;
  for (const Feature& feature : features) {
    if (feature.background_job != nullptr) jobs.emplace_back(feature, service);
  }

  while (!stop.wait_for(kConfigPollInterval)) {
    config.poll();
    listeners.move_to(config.current()->settings.port);
  }

  const std::future<void> stopped = std::async(std::launch::async, [&] {
    listeners.close();
    jobs.clear();
  });
  if (stopped.wait_for(kShutdownTimeout) != std::future_status::ready) {
    // A client has stalled, or a replay is long. Exiting now loses nothing, since the index commits
    // atomically.
    service.remove_temporary_files();
    std::_Exit(EXIT_SUCCESS);
  }
}

template <IntegerRange kRange>
std::string checked_number(const std::string& typed) {
  const std::optional<std::size_t> count = parse_count(typed);
  if (count && std::cmp_greater_equal(*count, kRange.min) && std::cmp_less_equal(*count, kRange.max))
    return typed;
  throw std::invalid_argument(
      fmt::format(R"(must be a whole number from {} to {}, not "{}")", kRange.min, kRange.max, typed));
}

std::string checked_flag(const std::string& typed) {
  if (typed != "true" && typed != "false") throw std::invalid_argument("must be true or false");
  return typed;
}

void run_token(const CommandLine& line) {
  const std::string token = ensure_token(line.load_config().current()->settings.state_dir);
  fmt::println("{}", line.format == OutputFormat::Json ? Json::object({{"token", token}}).text() : token);
}

}  // namespace

Command serve_command(std::span<const Feature> features) {
  return {HelpSection::Everyday,
          "serve",
          "Serve the panel and the API, and print their URL",
          "--root ~/projects",
          {{"--port", "port", "N", "The port on 127.0.0.1; 0 picks a free one", Occurs::Optional,
            checked_number<kPortRange>},
           {"--auto-checkpoint", "autoCheckpoint", "BOOL", "Whether a turn's end in DSH saves a checkpoint",
            Occurs::Optional, checked_flag},
           {"--max-entries-per-dir", "maxEntriesPerDir", "N", "The most entries in one page of a folder",
            Occurs::Optional, checked_number<kEntriesPerDirRange>},
           {"--root", "roots", "DIR", "One more folder that may be browsed", Occurs::Repeatedly},
           {"--open-command", "openCommand", "WORD",
            "The program that opens files; repeat for each of its arguments", Occurs::Repeatedly},
           {"--demo", "demo", nullptr, "Serve the sample history instead of yours"},
           {"--no-demo", "noDemo", nullptr, "Never serve the sample, even with no history"},
           {"--exit-with-stdin", "exitWithStdin", nullptr, "Stop when the pipe on stdin closes"}},
          [features](const CommandLine& line) { run_server(features, line); }};
}

std::vector<Command> commands() {
  return {{HelpSection::Setup,
           "token",
           "Print the token that lets other callers use the API",
           "--json",
           {},
           CustomAction(run_token)}};
}

}  // namespace wi::serve
