#include "http/routes.h"

#include <array>

#include "api/files.h"
#include "api/health.h"
#include "api/sessions.h"
#include "http/assets.h"

namespace wi::http {
namespace {

Page page_of(const Request& request) {
  return {request.count_parameter("offset", 0), request.count_parameter("limit", Page::everything().limit)};
}

Response health(const Call& call) {
  return Response::json(api::health_json(call.service, call.request.local.port));
}

Response openapi(const Call& /*call*/) {
  return asset("openapi.json").value_or(Response{});
}

Response sessions(const Call& call) {
  const Page page = page_of(call.request);
  return Response::json(api::sessions_json(call.service.history()->sessions(), page));
}

Response session(const Call& call) {
  return Response::json(api::session_json(call.service.history()->session(call.id)));
}

Response usage(const Call& call) {
  return Response::json(api::usage_json(call.service.history()->family(call.id)));
}

Response context(const Call& call) {
  return Response::json(api::context_json(call.service.history()->session(call.id)));
}

Response outline(const Call& call) {
  return Response::json(api::outline_json(call.service.history()->session(call.id, page_of(call.request))));
}

Response files_in(const Call& call, const std::optional<std::string>& path) {
  const std::size_t offset = call.request.count_parameter("offset", 0);
  return Response::json(
      api::list_files(call.service, path, offset, call.request.flag_parameter("hidden", true)));
}

Response files(const Call& call) {
  return files_in(call, call.request.parameter("path"));
}

Response open(const Call& call) {
  return Response::json(api::open_file(call.service, call.loop, api::OpenRequest::parse(call.request.body)));
}

Response events(const Call& call) {
  api::FeedRequest feed{.session_id = call.request.parameter("session"),
                        .may_wait_for_session = call.request.flag_parameter("wait", false),
                        .folders = call.request.all_parameters("folder")};
  const bool asks_for_nothing_else = !feed.session_id && feed.folders.empty();
  feed.wants_session_list = call.request.flag_parameter("sessions", asks_for_nothing_else);
  return call.streams.open(feed);
}

// The routes of dsh-workspace-inspector, the plugin that this one replaces.

Response old_list(const Call& call) {
  return files_in(call, call.request.parameter("path").value_or(""));
}

Response old_outline(const Call& call) {
  const std::optional<std::string> id = call.request.parameter("session");
  if (!id) throw Error(Fault::BadInput, "missing-session", "Give a session's id as \"session\".");
  return Response::json(api::outline_json(call.service.history()->session(*id, Page::everything())));
}

Response old_open(const Call& call) {
  const api::OpenRequest request{call.request.parameter("path").value_or(""), IfRunnable::Refuse};
  return Response::json(api::open_file(call.service, call.loop, request));
}

constexpr std::array kRoutes{
    Route{"GET", "/api/v1/health", health},
    Route{"GET", "/api/v1/openapi.json", openapi},
    Route{"GET", "/api/v1/sessions", sessions},
    Route{"GET", "/api/v1/sessions/{id}", session},
    Route{"GET", "/api/v1/sessions/{id}/usage", usage},
    Route{"GET", "/api/v1/sessions/{id}/context", context},
    Route{"GET", "/api/v1/sessions/{id}/outline", outline},
    Route{"GET", "/api/v1/files", files},
    Route{"POST", "/api/v1/open", open},
    Route{"GET", "/api/v1/events", events},
    Route{"GET", "/__dsh-workspace-inspector/list", old_list},
    Route{"GET", "/__dsh-workspace-inspector/outline", old_outline},
    Route{"GET", "/__dsh-workspace-inspector/open", old_open},
};

}  // namespace

std::span<const Route> routes() {
  return kRoutes;
}

}  // namespace wi::http
