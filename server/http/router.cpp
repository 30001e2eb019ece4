#include "http/router.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <span>

#include "app/common_json.h"
#include "base/embedded.h"
#include "base/log.h"
#include "base/process/platform.h"
#include "base/text/text.h"
#include "http/request_body.h"

namespace wi {
namespace {

using Segments = std::span<const std::string>;
using PathParameters = decltype(RouteInput::path);

/// DSH serves the panel beneath this prefix. Accepting it here too lets the plugin forward URLs unchanged.
constexpr std::string_view kMountPoint = "__dsh-workspace-inspector";

Segments without_mount_point(Segments path) {
  return !path.empty() && path.front() == kMountPoint ? path.subspan(1) : path;
}

/// If `path` matches, this returns what stood for the pattern's placeholders.
std::optional<PathParameters> match_pattern(std::string_view pattern, Segments path) {
  const std::vector<std::string_view> parts = split(pattern, '/');
  if (parts.front() != kMountPoint) path = without_mount_point(path);
  const auto matches = [](std::string_view part, const std::string& segment) {
    return part.starts_with('{') || part == segment;
  };
  if (!std::ranges::equal(parts, path, matches)) return std::nullopt;
  PathParameters parameters;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (parts[i].starts_with('{')) parameters[parts[i].substr(1, parts[i].size() - 2)] = path[i];
  }
  return parameters;
}

/// The routes outside /api/ take no HEAD request, since one of them opens a file.
bool takes_method(const Route& route, std::string_view method) {
  return route.method == method ||
         (method == "HEAD" && route.method == "GET" && route.pattern.starts_with("/api/"));
}

const char* content_type_of(std::string_view name) {
  if (name.ends_with(".html")) return "text/html; charset=utf-8";
  if (name.ends_with(".js")) return "text/javascript; charset=utf-8";
  if (name.ends_with(".css")) return "text/css; charset=utf-8";
  if (name.ends_with(".svg")) return "image/svg+xml";
  return name.ends_with(".json") ? "application/json; charset=utf-8" : "application/octet-stream";
}

/// Returns the built-in file with this name, such as "web/panel.js".
std::optional<Response> asset(std::string_view name) {
  const std::optional<std::string_view> content = embedded_file(name);
  if (!content) return std::nullopt;
  return Response{.content_type = content_type_of(name), .body = std::string(*content)};
}

std::optional<Response> page_asset(const Request& request) {
  const Segments path = without_mount_point(request.segments);
  if (path.size() > 1 || (request.method != "GET" && request.method != "HEAD")) return std::nullopt;
  return asset("web/" + (path.empty() ? "index.html" : path.front()));
}

/// A page of another site cannot send JSON without a CORS preflight, which this server never allows.
void require_json(const Request& request) {
  const std::string type = ascii_lowercase(request.header("Content-Type").value_or(""));
  if (trim(std::string_view(type).substr(0, type.find(';'))) == "application/json") return;
  throw Error(ErrorKind::WrongMediaType, "unsupported-media-type",
              "Send \"Content-Type: application/json\".");
}

}  // namespace

Router::Router(Service& service, EventLoop& loop, std::vector<Route> routes, std::vector<TopicFactory> topics)
    : service_(service),
      guard_(service),
      streams_(service, loop, std::move(topics)),
      routes_(std::move(routes)) {
  routes_.push_back(
      {"GET", "/api/v1/openapi.json", [](const RouteInput&) { return asset("openapi.json").value(); }});
  routes_.push_back(
      {"GET", "/api/v1/events", [this](const RouteInput& input) { return streams_.open(input.parameters); }});
}

std::optional<Response> Router::answer(const Request& request, bool has_body) {
  try {
    return dispatch(request, has_body);
  } catch (const std::exception& exception) {
    const Error error = as_error(exception);
    if (error.kind() == ErrorKind::Failed) log::warning(error.what());
    return Response::error(error);
  }
}

std::optional<Response> Router::dispatch(const Request& request, bool has_body) {
  Guard::check_host(request);
  if (std::optional<Response> page = page_asset(request)) return page;
  guard_.check_caller(request);

  std::vector<std::string_view> allowed;
  for (const Route& route : routes_) {
    std::optional<PathParameters> path = match_pattern(route.pattern, request.segments);
    if (!path) continue;
    if (!takes_method(route, request.method)) {
      allowed.push_back(route.method);
      continue;
    }
    const bool is_post = route.method == "POST";
    if (is_post) require_json(request);
    if (is_post && !has_body) return std::nullopt;
    Response response = route.handler(
        {service_, is_post ? read_request_body(route.pattern, request.body) : request.parameters,
         std::move(*path), request.local.port});
    if (route.memory_use == MemoryUse::Large) platform::release_free_memory();
    return response;
  }

  if (allowed.empty()) {
    throw Error(ErrorKind::NotFound, "not-found", "There is no such route. /api/v1/openapi.json lists them.");
  }
  const std::string methods = fmt::to_string(fmt::join(allowed, ", "));
  Response refusal = Response::error(
      {ErrorKind::WrongMethod, "method-not-allowed", fmt::format("This route takes {}.", methods)});
  refusal.headers.emplace_back("Allow", methods);
  return refusal;
}

}  // namespace wi
