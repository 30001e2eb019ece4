#pragma once

#include <atomic>
#include <chrono>
#include <memory>
#include <optional>
#include <string_view>
#include <vector>

#include "app/service.h"
#include "base/process/event_loop.h"
#include "base/process/threads.h"
#include "http/message.h"

namespace wi {

/// Holds one server-sent event.
struct Update {
  std::string_view name;
  Json data;
};

/// A topic is something that a client of the event stream follows, such as one session or one folder.
///
/// A topic finds out what has changed by polling. The system's notifications only make it poll sooner, so a
/// lost notification, or a file system that sends none, costs a short delay and nothing else.
class Topic {
 public:
  virtual ~Topic() = default;
  /// Returns nothing if nothing has changed since the last poll. It is called at least four times a second.
  virtual std::optional<Update> poll() = 0;
};

/// Holds what a topic needs in order to poll. Notifying `wakeup` makes the stream poll at once.
struct TopicContext {
  Service& service;
  EventLoop& loop;
  Wakeup& wakeup;
};

struct TopicRequest {
  TopicContext context;
  const Parameters& parameters;
  /// It is true on a second round, which is made if no feature found a topic of its own in the parameters.
  bool wants_defaults = false;
};

using Topics = std::vector<std::unique_ptr<Topic>>;
/// Makes those of one feature's topics that the request asks for. What it throws refuses the request.
using TopicFactory = Topics (*)(const TopicRequest& request);

/// Lets a topic that is costly to poll do so only once in each interval.
class Throttle {
 public:
  explicit Throttle(std::chrono::milliseconds interval) : interval_(interval) {}
  bool allows();

 private:
  std::chrono::milliseconds interval_;
  std::chrono::steady_clock::time_point next_;
};

/// Opens streams of server-sent events, up to the limit on how many may be open.
class EventStreams {
 public:
  EventStreams(Service& service, EventLoop& loop, std::vector<TopicFactory> factories)
      : service_(service), loop_(loop), factories_(std::move(factories)) {}

  /// Throws `too-many-streams`, and whatever a `TopicFactory` throws.
  Response open(const Parameters& parameters);

 private:
  Service& service_;
  EventLoop& loop_;
  std::vector<TopicFactory> factories_;
  std::atomic<std::size_t> open_count_ = 0;
};

}  // namespace wi
