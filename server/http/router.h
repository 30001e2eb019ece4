#pragma once

#include <optional>
#include <vector>

#include "http/event_stream.h"
#include "http/guard.h"
#include "http/route.h"

namespace wi {

/// Takes a request through the guard to its route, or to one of the page's files. It adds the routes of the
/// event stream and of openapi.json to those that it is given. Threads may share it.
class Router {
 public:
  Router(Service& service, EventLoop& loop, std::vector<Route> routes, std::vector<TopicFactory> topics);

  const Guard& guard() const { return guard_; }

  /// Never throws, since a failure is a response too. It returns nothing if the request may go ahead but its
  /// body is needed and `has_body` is false. That way no body is read for a caller who is turned away.
  std::optional<Response> answer(const Request& request, bool has_body);

 private:
  std::optional<Response> dispatch(const Request& request, bool has_body);

  Service& service_;
  Guard guard_;
  EventStreams streams_;
  std::vector<Route> routes_;
};

}  // namespace wi
