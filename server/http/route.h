#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>

#include "app/parameters.h"
#include "app/service.h"
#include "http/message.h"

/// http/ listens on a loopback port, decides who gets in, and takes each request to its `Route`. It knows no
/// feature: each feature describes its own routes with the types in this header.
namespace wi {

/// Holds what a route's handler works with.
struct RouteInput {
  Service& service;
  /// For GET these are the query. For POST they are the body, which has been checked against openapi.json.
  Parameters parameters;
  /// These are the parts of the path that stood for the pattern's placeholders, by names such as "id".
  std::map<std::string_view, std::string> path;
  int port = 0;  ///< The request arrived on this port.

  const std::string& id() const { return path.at("id"); }
};

enum class MemoryUse : std::uint8_t {
  Small,
  /// The answer takes every session into account, so its memory is given back to the system afterwards.
  Large,
};

/// Every route must also be described in openapi.json.
struct Route {
  std::string_view method;
  std::string_view pattern;  ///< It may have placeholders, as in "/api/v1/sessions/{id}".
  std::function<Response(const RouteInput& input)> handler;
  MemoryUse memory_use = MemoryUse::Small;
};

}  // namespace wi
