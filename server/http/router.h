#pragma once

#include <optional>
#include <string>

#include "http/guard.h"
#include "http/routes.h"

namespace wi::http {

/// Takes a request through the guard to its route or asset. Safe to share between threads.
class Router {
 public:
  Router(api::Service& service, EventLoop& loop)
      : service_(service), guard_(service), streams_(service, loop) {}

  const Guard& guard() const { return guard_; }

  /// Never throws: a failure is a response too. Empty if the request may go ahead but its body is needed
  /// and `has_body` is false. That way no body is read for a caller who is turned away.
  std::optional<Response> answer(const Request& request, bool has_body);

 private:
  std::optional<Response> dispatch(const Request& request, bool has_body);

  api::Service& service_;
  Guard guard_;
  EventStreams streams_;
};

}  // namespace wi::http
