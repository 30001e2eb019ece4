#include "http/event_stream.h"

#include <fmt/format.h>

#include <algorithm>
#include <thread>
#include <utility>

#include "base/limits.h"

namespace wi {
namespace {

using Clock = std::chrono::steady_clock;

/// Proxies drop a connection that stays silent.
constexpr std::chrono::seconds kHeartbeatInterval(15);
constexpr std::chrono::milliseconds kLongestPollInterval(250);
/// This bounds the work that a flood of writes can cause.
constexpr std::chrono::milliseconds kShortestPollInterval(10);

/// Counts one stream as open for as long as it lives.
class OpenStreamCount {
 public:
  explicit OpenStreamCount(std::atomic<std::size_t>& count) : count_(count) {
    if (++count_ <= limits::kEventStreams) return;
    --count_;
    throw Error(
        ErrorKind::Busy, "too-many-streams",
        fmt::format("{} event streams are open, which is the limit. Close one.", limits::kEventStreams));
  }
  OpenStreamCount(const OpenStreamCount&) = delete;
  OpenStreamCount& operator=(const OpenStreamCount&) = delete;
  ~OpenStreamCount() { --count_; }

 private:
  std::atomic<std::size_t>& count_;
};

class EventStream {
 public:
  EventStream(std::atomic<std::size_t>& open_count, Service& service, EventLoop& loop,
              const std::vector<TopicFactory>& factories, const Parameters& parameters)
      : counted_(open_count) {
    for (const bool wants_defaults : {false, true}) {
      for (const TopicFactory make_topics : factories) {
        std::ranges::move(make_topics({{service, loop, wakeup_}, parameters, wants_defaults}),
                          std::back_inserter(topics_));
      }
      if (!topics_.empty()) break;
    }
  }

  /// The first call reports on every topic at once. Later calls wait for a change, but never for long.
  std::string next() {
    if (std::exchange(has_begun_, true)) {
      std::this_thread::sleep_for(kShortestPollInterval);
      wakeup_.wait_for(kLongestPollInterval);
    }
    std::string text;
    for (const auto& topic : topics_) {
      if (const std::optional<Update> update = topic->poll())
        text += fmt::format("event: {}\ndata: {}\n\n", update->name, update->data.text());
    }
    if (text.empty() && Clock::now() >= heartbeat_due_) text = ": still here\n\n";
    if (!text.empty()) heartbeat_due_ = Clock::now() + kHeartbeatInterval;
    return text;
  }

 private:
  OpenStreamCount counted_;
  Wakeup wakeup_;
  Topics topics_;
  bool has_begun_ = false;
  Clock::time_point heartbeat_due_;
};

}  // namespace

bool Throttle::allows() {
  const Clock::time_point now = Clock::now();
  if (now < next_) return false;
  next_ = now + interval_;
  return true;
}

Response EventStreams::open(const Parameters& parameters) {
  auto stream = std::make_shared<EventStream>(open_count_, service_, loop_, factories_, parameters);
  return {.content_type = "text/event-stream; charset=utf-8", .stream = [stream] { return stream->next(); }};
}

}  // namespace wi
