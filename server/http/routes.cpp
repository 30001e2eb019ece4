#include "http/routes.h"

#include <fmt/format.h>

#include <array>

#include "api/activity.h"
#include "api/automations.h"
#include "api/checkpoint_status.h"
#include "api/cost.h"
#include "api/doctor.h"
#include "api/entries.h"
#include "api/export.h"
#include "api/files.h"
#include "api/health.h"
#include "api/housekeeping.h"
#include "api/indexing.h"
#include "api/search.h"
#include "api/session_list.h"
#include "api/sessions.h"
#include "api/storage.h"
#include "api/usage_report.h"
#include "api/window.h"
#include "api/workspaces.h"
#include "base/platform.h"
#include "http/assets.h"
#include "http/breakpoint_routes.h"

namespace wi::http {
namespace {

Response health(const Call& call) {
  return Response::json(api::health_json(call.service, call.request.local.port));
}

Response openapi(const Call& /*call*/) {
  return asset("openapi.json").value_or(Response{});
}

/// For an answer that takes every session into account, and so much memory for a moment.
Response tidying_up(Response response) {
  platform::release_free_memory();
  return response;
}

Response sessions(const Call& call) {
  Json body = api::sessions_json(api::list_sessions(call.service, call.request.parameters));
  return tidying_up(Response::json(std::move(body)));
}

Response active(const Call& call) {
  Json body = api::active_json(api::list_active(call.service, call.request.parameters));
  return tidying_up(Response::json(std::move(body)));
}

Response search(const Call& call) {
  Json body = api::search_json(api::search_sessions(call.service, call.request.parameters));
  return tidying_up(Response::json(std::move(body)));
}

Response usage_report(const Call& call) {
  const bool is_csv = call.request.parameters.choice("format", {"json", "csv"}) == 1;
  const api::UsageReport report = api::report_usage(call.service, call.request.parameters);
  if (!is_csv) return tidying_up(Response::json(api::usage_report_json(report)));
  return tidying_up({.content_type = "text/csv; charset=utf-8",
                     .body = api::usage_report_csv(report),
                     .headers = {{"Content-Disposition",
                                  fmt::format(R"(attachment; filename="usage-by-{}.csv")", report.by)}}});
}

Response doctor(const Call& call) {
  Json body = api::findings_json(api::examine(call.service));
  return tidying_up(Response::json(std::move(body)));
}

Response indexing(const Call& call) {
  return Response::json(api::indexing_json(call.service));
}

Response storage(const Call& call) {
  Json body = api::storage_json(api::measure_storage(call.service, call.request.parameters));
  return tidying_up(Response::json(std::move(body)));
}

Response trash(const Call& call) {
  return Response::json(api::trash_json(api::list_trash(call.service)));
}

Response report_of(api::Report (*work)(api::Service&, const api::Parameters&), const Call& call,
                   const std::vector<std::string_view>& keys) {
  const api::Report report = work(call.service, api::Parameters::from_body(call.request.body, keys));
  return tidying_up(Response::json(api::report_json(report), api::failure_of(report)));
}

Response delete_sessions(const Call& call) {
  return report_of(api::delete_sessions, call, {"ids", "recordOnly", "artifactsOnly", "force", "plan"});
}

Response clean(const Call& call) {
  return report_of(api::clean, call, {"kind", "keepDays", "agent", "force", "plan"});
}

Response restore_from_trash(const Call& call) {
  return report_of(api::restore_from_trash, call, {"ids"});
}

Response empty_trash(const Call& call) {
  return report_of(api::empty_trash, call, {"ids", "force", "plan"});
}

Response open_sessions(const Call& call) {
  return Response::json(
      api::declare_open_sessions(call.service, api::Parameters::from_body(call.request.body, {"ids"})));
}

Response automations(const Call& call) {
  return Response::json(api::automations_json(api::list_automations(call.service)));
}

Response workspaces(const Call& call) {
  Json body = api::workspaces_json(api::find_workspaces(call.service, call.request.parameters));
  return tidying_up(Response::json(std::move(body)));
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
  return Response::json(
      api::outline_json(call.service.history()->session(call.id, {call.request.parameters.page()})));
}

Response entry(const Call& call) {
  return Response::json(api::read_entry(call.service, call.id, call.index, call.request.parameters));
}

Response window(const Call& call) {
  const std::size_t limit = call.request.parameters.page().limit;
  return Response::json(api::window_json(call.service.history()->session(call.id, api::kForWindow), limit));
}

Response calls(const Call& call) {
  const Session found = call.service.history()->session(call.id, api::kForCost);
  return Response::json(
      api::calls_json(found, call.service.config()->settings, call.request.parameters.page()));
}

Response cost(const Call& call) {
  return Response::json(api::read_cost(call.service, call.id, call.request.parameters));
}

Response tools(const Call& call) {
  return Response::json(api::tools_json(call.service.history()->session(call.id, api::kForActivity)));
}

Response touched_files(const Call& call) {
  return Response::json(api::touched_files_json(call.service.history()->session(call.id, api::kForActivity)));
}

Response checkpoint(const Call& call) {
  const auto desk = api::Desk::of_session(call.service, call.id);
  return Response::json(api::checkpoint_status_json(desk, api::checkpoint_status(call.service, desk)));
}

Response save_checkpoint(const Call& call) {
  const auto parameters =
      api::Parameters::from_body(call.request.body, {"tier", "topic", "language", "preview"});
  return Response::json(api::saved_json(
      api::save_checkpoint(call.service, api::Desk::of_session(call.service, call.id), parameters)));
}

Response turn_ended(const Call& call) {
  return Response::json(api::saved_json(api::save_if_opted_in(call.service, call.id)));
}

Response hand_off(const Call& call) {
  return Response::json(api::hand_off_json(
      api::hand_off(call.service, api::Desk::of_session(call.service, call.id), call.request.parameters)));
}

Response export_session(const Call& call) {
  const api::ExportFormat format = api::export_format_in(call.request.parameters);
  const SessionFamily family = call.service.history()->family(call.id, api::kForExport);

  Response response{.content_type = format == api::ExportFormat::Json ? "application/json; charset=utf-8"
                                                                      : "text/markdown; charset=utf-8"};
  response.headers.emplace_back(
      "Content-Disposition",
      fmt::format(R"(attachment; filename="{}")", api::export_file_name(family.session, format)));
  api::write_export(family, call.service.config()->settings, format,
                    [&](std::string_view text) { response.body += text; });
  return response;
}

Response files_in(const Call& call, const std::optional<std::string>& path) {
  const std::size_t offset = call.request.parameters.count("offset", 0);
  return Response::json(
      api::list_files(call.service, path, offset, call.request.parameters.flag("hidden", true)));
}

Response files(const Call& call) {
  return files_in(call, call.request.parameters.text("path"));
}

Response preview(const Call& call) {
  return Response::json(api::preview(call.service, call.request.parameters.text("path").value_or("")));
}

Response open(const Call& call) {
  return Response::json(api::open_file(call.service, api::OpenRequest::parse(call.request.body)));
}

Response events(const Call& call) {
  return call.streams.open(api::FeedRequest::from(call.request.parameters));
}

// The routes of dsh-workspace-inspector, the plugin that this one replaces.

Response old_list(const Call& call) {
  return files_in(call, call.request.parameters.text("path").value_or(""));
}

Response old_outline(const Call& call) {
  const std::optional<std::string> id = call.request.parameters.text("session");
  if (!id) throw Error(Fault::BadInput, "missing-session", "Give a session's id as \"session\".");
  return Response::json(api::outline_json(call.service.history()->session(*id, {Page::everything()})));
}

Response old_open(const Call& call) {
  const api::OpenRequest request{call.request.parameters.text("path").value_or(""), IfRunnable::Refuse};
  return Response::json(api::open_file(call.service, request));
}

constexpr std::array kRoutes{
    Route{"GET", "/api/v1/health", health},
    Route{"GET", "/api/v1/openapi.json", openapi},
    Route{"GET", "/api/v1/sessions", sessions},
    Route{"GET", "/api/v1/sessions/{id}", session},
    Route{"GET", "/api/v1/sessions/{id}/usage", usage},
    Route{"GET", "/api/v1/sessions/{id}/context", context},
    Route{"GET", "/api/v1/sessions/{id}/outline", outline},
    Route{"GET", "/api/v1/sessions/{id}/entries/{index}", entry},
    Route{"GET", "/api/v1/sessions/{id}/window", window},
    Route{"GET", "/api/v1/sessions/{id}/calls", calls},
    Route{"GET", "/api/v1/sessions/{id}/cost", cost},
    Route{"GET", "/api/v1/sessions/{id}/tools", tools},
    Route{"GET", "/api/v1/sessions/{id}/files", touched_files},
    Route{"GET", "/api/v1/sessions/{id}/export", export_session},
    Route{"GET", "/api/v1/sessions/{id}/checkpoint", checkpoint},
    Route{"POST", "/api/v1/sessions/{id}/checkpoint", save_checkpoint},
    Route{"POST", "/api/v1/sessions/{id}/turn-end", turn_ended},
    Route{"GET", "/api/v1/sessions/{id}/hand-off", hand_off},
    Route{"GET", "/api/v1/active", active},
    Route{"GET", "/api/v1/search", search},
    Route{"GET", "/api/v1/usage", usage_report},
    Route{"GET", "/api/v1/doctor", doctor},
    Route{"GET", "/api/v1/indexing", indexing},
    Route{"GET", "/api/v1/storage", storage},
    Route{"POST", "/api/v1/delete", delete_sessions},
    Route{"POST", "/api/v1/clean", clean},
    Route{"GET", "/api/v1/trash", trash},
    Route{"POST", "/api/v1/trash/restore", restore_from_trash},
    Route{"POST", "/api/v1/trash/empty", empty_trash},
    Route{"POST", "/api/v1/presence", open_sessions},
    Route{"GET", "/api/v1/automations", automations},
    Route{"GET", "/api/v1/workspaces", workspaces},
    Route{"GET", "/api/v1/breakpoints", breakpoint_routes::rules},
    Route{"POST", "/api/v1/breakpoints", breakpoint_routes::add_rule},
    Route{"POST", "/api/v1/breakpoints/{id}/enable", breakpoint_routes::enable_rule},
    Route{"POST", "/api/v1/breakpoints/{id}/disable", breakpoint_routes::disable_rule},
    Route{"POST", "/api/v1/breakpoints/{id}/remove", breakpoint_routes::remove_rule},
    Route{"GET", "/api/v1/hits", breakpoint_routes::hits},
    Route{"POST", "/api/v1/hits/{id}", breakpoint_routes::answer_hit},
    Route{"GET", "/api/v1/tasks", breakpoint_routes::tasks},
    Route{"POST", "/api/v1/tasks", breakpoint_routes::add_task},
    Route{"GET", "/api/v1/tasks/{id}", breakpoint_routes::task},
    Route{"POST", "/api/v1/tasks/{id}/start", breakpoint_routes::start_task},
    Route{"POST", "/api/v1/tasks/{id}/note", breakpoint_routes::note_task},
    Route{"POST", "/api/v1/tasks/{id}/end", breakpoint_routes::end_task},
    Route{"GET", "/api/v1/files", files},
    Route{"GET", "/api/v1/preview", preview},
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
