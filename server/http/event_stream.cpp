#include "http/event_stream.h"

#include <fmt/format.h>

#include <chrono>
#include <memory>

#include "base/limits.h"

namespace wi::http {
namespace {

using Clock = std::chrono::steady_clock;

/// Proxies drop a connection that stays silent.
constexpr std::chrono::seconds kHeartbeat(15);

class Seat {
 public:
  explicit Seat(std::atomic<std::size_t>& taken) : taken_(taken) {
    if (++taken_ <= limits::kEventStreams) return;
    --taken_;
    throw Error(
        Fault::Busy, "too-many-streams",
        fmt::format("{} event streams are open, which is the limit. Close one.", limits::kEventStreams));
  }
  Seat(const Seat&) = delete;
  Seat& operator=(const Seat&) = delete;
  ~Seat() { --taken_; }

 private:
  std::atomic<std::size_t>& taken_;
};

class Stream {
 public:
  Stream(std::atomic<std::size_t>& seats, api::Service& service, EventLoop& loop,
         const api::FeedRequest& request)
      : seat_(seats), feed_(service, loop, request) {}

  std::string next() {
    std::string text;
    for (const auto& [name, data] : feed_.next())
      text += fmt::format("event: {}\ndata: {}\n\n", name, data.text());
    if (text.empty() && Clock::now() >= heartbeat_due_) text = ": still here\n\n";
    if (!text.empty()) heartbeat_due_ = Clock::now() + kHeartbeat;
    return text;
  }

 private:
  Seat seat_;
  api::LiveFeed feed_;
  Clock::time_point heartbeat_due_;
};

}  // namespace

Response EventStreams::open(const api::FeedRequest& request) {
  auto stream = std::make_shared<Stream>(open_count_, service_, loop_, request);
  return {.content_type = "text/event-stream; charset=utf-8", .stream = [stream] { return stream->next(); }};
}

}  // namespace wi::http
