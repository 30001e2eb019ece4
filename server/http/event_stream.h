#pragma once

#include <atomic>
#include <cstddef>

#include "api/live_feed.h"
#include "http/exchange.h"

namespace wi::http {

/// Sends live feeds as server-sent events, up to the limit on how many may be open.
class EventStreams {
 public:
  EventStreams(api::Service& service, EventLoop& loop) : service_(service), loop_(loop) {}

  /// Throws `too-many-streams`, and as LiveFeed does.
  Response open(const api::FeedRequest& request);

 private:
  api::Service& service_;
  EventLoop& loop_;
  std::atomic<std::size_t> open_count_ = 0;
};

}  // namespace wi::http
