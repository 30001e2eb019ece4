#include "features/sessions/context_window.h"
#include "features/sessions/entries.h"
#include "features/sessions/feature.h"
#include "features/sessions/find.h"
#include "features/sessions/list.h"
#include "features/sessions/outline_filter.h"
#include "features/sessions/overview.h"
#include "features/sessions/tools.h"

namespace wi::sessions {
namespace {

Response get_window(const RouteInput& input) {
  const std::size_t limit = input.parameters.page().limit;
  return Response::json(window_json(input.service.history()->session(input.id(), kForWindow), limit));
}

Response get_legacy_outline(const RouteInput& input) {
  const std::optional<std::string> id = input.parameters.text("session");
  if (!id) throw Error(ErrorKind::BadInput, "missing-session", "Give a session's id as \"session\".");
  return Response::json(outline_json(input.service.history()->session(*id, {.outline = Page::everything()})));
}

Response get_sessions(const RouteInput& input) {
  return Response::json(sessions_json(list_sessions(input.service, input.parameters)));
}

Response get_active(const RouteInput& input) {
  return Response::json(active_json(list_active(input.service, input.parameters)));
}

Response get_waiting(const RouteInput& input) {
  return Response::json(waiting_json(input.service));
}

Response get_outline_matches(const RouteInput& input) {
  return Response::json(outline_matches_json(input.service.history()->session(input.id()), input.parameters));
}

Response get_matches(const RouteInput& input) {
  return Response::json(matches_json(input.service.history()->session(input.id()), input.parameters));
}

Response get_tool_calls(const RouteInput& input) {
  return Response::json(
      tool_calls_json(input.service.history()->session(input.id(), kForTools), input.parameters));
}

Response get_session(const RouteInput& input) {
  return Response::json(session_json(input.service.history()->session(input.id())));
}

Response get_usage(const RouteInput& input) {
  return Response::json(usage_json(input.service.history()->family(input.id())));
}

Response get_context(const RouteInput& input) {
  return Response::json(context_json(input.service.history()->session(input.id())));
}

Response get_outline(const RouteInput& input) {
  const Page page = input.parameters.page();
  if (input.parameters.flag("undone", false))
    return Response::json(
        undone_outline_json(input.service.history()->session(input.id(), {.undone = page})));
  return Response::json(outline_json(input.service.history()->session(input.id(), {.outline = page})));
}

Response get_entry(const RouteInput& input) {
  return Response::json(read_entry(input.service, input.id(), input.path.at("index"), input.parameters));
}

Response get_tools(const RouteInput& input) {
  return Response::json(tools_json(input.service.history()->session(input.id(), kForTools)));
}

Response get_touched_files(const RouteInput& input) {
  return Response::json(
      touched_files_json(input.service, input.service.history()->session(input.id(), kForTools)));
}

}  // namespace

std::vector<Route> routes() {
  return {
      {"GET", "/api/v1/sessions", get_sessions, MemoryUse::Large},
      {"GET", "/api/v1/active", get_active, MemoryUse::Large},
      {"GET", "/api/v1/waiting", get_waiting},
      {"GET", "/api/v1/sessions/{id}", get_session},
      {"GET", "/api/v1/sessions/{id}/usage", get_usage},
      {"GET", "/api/v1/sessions/{id}/context", get_context},
      {"GET", "/api/v1/sessions/{id}/outline", get_outline},
      {"GET", "/api/v1/sessions/{id}/outline-matches", get_outline_matches},
      {"GET", "/api/v1/sessions/{id}/matches", get_matches},
      {"GET", "/api/v1/sessions/{id}/entries/{index}", get_entry},
      {"GET", "/api/v1/sessions/{id}/window", get_window},
      {"GET", "/api/v1/sessions/{id}/tools", get_tools},
      {"GET", "/api/v1/sessions/{id}/tool-calls", get_tool_calls},
      {"GET", "/api/v1/sessions/{id}/files", get_touched_files},
      // This route is kept from dsh-workspace-inspector, the plugin that ours replaces.
      {"GET", "/__dsh-workspace-inspector/outline", get_legacy_outline},
  };
}

}  // namespace wi::sessions
