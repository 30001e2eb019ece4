#include "http/router.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "api/problems.h"
#include "base/log.h"
#include "base/text.h"
#include "http/assets.h"

namespace wi::http {
namespace {

using Segments = std::span<const std::string>;

/// DSH's port serves us beneath this prefix. Taking it here too lets the plugin forward URLs unchanged.
constexpr std::string_view kMountPoint = "__dsh-workspace-inspector";

Segments without_mount_point(Segments path) {
  return !path.empty() && path.front() == kMountPoint ? path.subspan(1) : path;
}

struct Blanks {
  std::string id;
  std::string index;
};

/// If `path` fits, what stands for the pattern's blanks in it.
std::optional<Blanks> match(std::string_view pattern, Segments path) {
  const std::vector<std::string_view> parts = split(pattern, '/');
  if (parts.front() != kMountPoint) path = without_mount_point(path);
  Blanks blanks;
  const bool fits = std::ranges::equal(parts, path, [&](std::string_view part, const std::string& segment) {
    if (!part.starts_with('{')) return part == segment;
    (part == "{id}" ? blanks.id : blanks.index) = segment;
    return true;
  });
  return fits ? std::optional(blanks) : std::nullopt;
}

/// The old routes take nothing but GET: one of them opens a file.
bool takes(const Route& route, std::string_view method) {
  return route.method == method ||
         (method == "HEAD" && route.method == "GET" && route.pattern.starts_with("/api/"));
}

std::optional<Response> page_asset(const Request& request) {
  const Segments path = without_mount_point(request.segments);
  if (path.size() > 1 || (request.method != "GET" && request.method != "HEAD")) return std::nullopt;
  return asset("web/" + (path.empty() ? "index.html" : path.front()));
}

/// No page of another site can send JSON without asking first, and we never say yes.
void require_json(const Request& request) {
  const std::string type = ascii_lowercase(request.header("Content-Type").value_or(""));
  if (trim(std::string_view(type).substr(0, type.find(';'))) == "application/json") return;
  throw Error(Fault::WrongMediaType, "unsupported-media-type", "Send \"Content-Type: application/json\".");
}

}  // namespace

std::optional<Response> Router::answer(const Request& request, bool has_body) {
  try {
    return dispatch(request, has_body);
  } catch (const std::exception& exception) {
    const Error error = api::as_error(exception);
    if (error.fault() == Fault::Failed) log::warning(error.what());
    return Response::error(error);
  }
}

std::optional<Response> Router::dispatch(const Request& request, bool has_body) {
  Guard::check_host(request);
  if (std::optional<Response> page = page_asset(request)) return page;
  guard_.check_caller(request);

  std::vector<std::string_view> allowed;
  for (const Route& route : routes()) {
    const std::optional<Blanks> blanks = match(route.pattern, request.segments);
    if (!blanks) continue;
    if (!takes(route, request.method)) {
      allowed.push_back(route.method);
      continue;
    }
    if (route.method == "POST") {
      require_json(request);
      if (!has_body) return std::nullopt;
    }
    return route.answer({request, blanks->id, blanks->index, service_, streams_});
  }

  if (allowed.empty()) {
    throw Error(Fault::NotFound, "not-found", "There is no such route. /api/v1/openapi.json lists them.");
  }
  const std::string methods = fmt::to_string(fmt::join(allowed, ", "));
  Response refusal = Response::error(
      {Fault::WrongMethod, "method-not-allowed", fmt::format("This route takes {}.", methods)});
  refusal.headers.emplace_back("Allow", methods);
  return refusal;
}

}  // namespace wi::http
