#pragma once

#include <span>
#include <string>
#include <string_view>

#include "api/service.h"
#include "http/event_stream.h"
#include "http/exchange.h"

namespace wi::http {

/// All that a route has to work with.
struct Call {
  const Request& request;
  const std::string& id;     ///< What stood for `{id}` in the pattern.
  const std::string& index;  ///< And for `{index}`.
  api::Service& service;
  EventStreams& streams;
};

struct Route {
  std::string_view method;
  std::string_view pattern;
  Response (*answer)(const Call& call);
};

/// Each one is described in openapi.json, beside this file.
std::span<const Route> routes();

}  // namespace wi::http
