#include <fmt/format.h>

#include <array>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <future>
#include <list>

#include "base/log.h"
#include "base/wakeup.h"
#include "cli/commands.h"
#include "cli/sweeper.h"
#include "http/server.h"

namespace wi::cli {
namespace {

constexpr std::chrono::milliseconds kConfigPollInterval(100);
constexpr std::chrono::milliseconds kTimeToFinish(500);

void announce(const http::Server& server, const http::Router& router, Format format) {
  std::string url = fmt::format("http://127.0.0.1:{}", server.port());
  // A fragment stays in the browser, out of request lines and logs.
  if (!can_identify_peers()) url += "/#token=" + router.guard().token();
  std::puts((format == Format::Json ? Json::object({{"url", url}}).text() : url).c_str());
  std::fflush(stdout);
}

/// Listens on the port that the settings name, and moves when they name another.
class Listeners {
 public:
  Listeners(http::Router& router, int port, Format format) : router_(router), format_(format), port_(port) {
    announce(servers_.emplace_back(router_, port), router_, format_);
  }

  void move_to(int port) {
    if (std::exchange(port_, port) == port || port == 0 || port == servers_.back().port()) return;
    try {
      http::Server& old = servers_.back();
      announce(servers_.emplace_back(router_, port), router_, format_);
      old.stop();
    } catch (const Error& error) {
      log::warning(fmt::format("{} Staying on port {}.", error.what(), servers_.back().port()));
    }
  }

  /// False if some connection, or the sweeper, is still busy after `patience`.
  bool stop_within(std::chrono::milliseconds patience, std::unique_ptr<Sweeper> sweeper) {
    stopped_ = std::async(std::launch::async, [this, sweeper = std::move(sweeper)]() mutable {
      servers_.clear();
      sweeper.reset();
    });
    return stopped_.wait_for(patience) == std::future_status::ready;
  }

 private:
  http::Router& router_;
  Format format_;
  int port_;
  std::list<http::Server> servers_;  // the last one listens; the others may still be finishing
  std::future<void> stopped_;
};

}  // namespace

void serve(LiveConfig& config, const ServeOptions& options, Format format) {
  Wakeup stop;
  EventLoop loop;
  const auto ask_to_stop = [&stop] { stop.notify(); };
  const std::array subscriptions{loop.on_signal(SIGINT, ask_to_stop), loop.on_signal(SIGTERM, ask_to_stop),
                                 options.exits_with_stdin ? loop.on_stdin_closed(ask_to_stop) : nullptr};

  api::Service service(config, options.sample);
  http::Router router(service, loop);
  Listeners listeners(router, config.current()->settings.port, format);
  if (service.is_sample()) {
    log::info(options.sample == api::SampleMode::Always
                  ? "Serving a sample history."
                  : "Found no agent history, so this is a sample. Yours takes its place once there is some.");
  }

  auto sweeper = std::make_unique<Sweeper>(service);
  while (!stop.wait_for(kConfigPollInterval)) {
    config.poll();
    listeners.move_to(config.current()->settings.port);
  }

  if (!listeners.stop_within(kTimeToFinish, std::move(sweeper))) {
    // A stalled client or a long replay. Leaving them loses nothing: the index only ever commits whole.
    service.remove_temporary_files();
    std::_Exit(EXIT_SUCCESS);
  }
}

}  // namespace wi::cli
