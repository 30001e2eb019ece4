#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "api/parameters.h"
#include "api/service.h"
#include "base/event_loop.h"
#include "base/json.h"
#include "base/wakeup.h"

namespace wi::api {

struct Update {
  std::string_view name;
  Json data;
};

struct FeedRequest {
  std::optional<std::string> session_id;
  bool may_wait_for_session = false;  ///< Rather than fail if it has no log yet.
  bool wants_session_list = false;
  std::vector<std::string> folders;
  bool wants_holds = false;

  /// Takes `session`, `wait`, `sessions`, `folder` and `holds`.
  static FeedRequest from(const Parameters& parameters);
};

/// The changes that one client has asked to hear of. For one thread at a time.
///
/// The system's notifications only wake it early. What has changed it always finds out by looking, so a
/// notification that is lost, or a file system that sends none, costs a short delay and nothing else.
class LiveFeed {
 public:
  class Topic;

  /// Throws `session-not-found` or `too-many-folders`.
  LiveFeed(Service& service, EventLoop& loop, const FeedRequest& request);
  ~LiveFeed();

  /// The first call reports on every topic at once. Later ones wait for news, at most a quarter of a second.
  std::vector<Update> next();

 private:
  Wakeup wakeup_;
  std::vector<std::unique_ptr<Topic>> topics_;
  bool has_begun_ = false;
};

}  // namespace wi::api
