#include "features/storage/disk_usage.h"
#include "features/storage/feature.h"
#include "features/storage/operations.h"
#include "features/storage/running_sessions.h"
#include "features/storage/trash_list.h"

namespace wi::storage {
namespace {

Response report_response(const OperationReport& report) {
  return Response::json(report_json(report), failure_of(report));
}

Response post_delete(const RouteInput& input) {
  return report_response(delete_sessions(input.service, input.parameters));
}

Response post_clean(const RouteInput& input) {
  return report_response(clean(input.service, input.parameters));
}

Response post_trash_restore(const RouteInput& input) {
  return report_response(restore_from_trash(input.service, input.parameters));
}

Response post_trash_empty(const RouteInput& input) {
  return report_response(empty_trash(input.service, input.parameters));
}

/// The plugin says which sessions DSH has open, so that none of them is deleted.
Response post_presence(const RouteInput& input) {
  // The published list holds until the server's process ends.
  static OpenSessionPublisher publisher;
  const std::vector<std::string> given = input.parameters.all("ids");
  std::set<std::string> ids(given.begin(), given.end());
  ids.erase("");
  const std::size_t port = input.parameters.count("port", 0);
  if (port > UINT16_MAX) throw bad_parameter("port", "at most 65535", std::to_string(port));
  publisher.publish(input.service.config()->settings.state_dir, ids,
                    port > 0 ? std::optional(port) : std::nullopt);
  return Response::json(Json::object({{"total", ids.size()}}));
}

Response get_storage(const RouteInput& input) {
  return Response::json(storage_json(measure_storage(input.service, input.parameters)));
}

Response get_trash(const RouteInput& input) {
  return Response::json(trash_json(list_trash(input.service, input.parameters)));
}

}  // namespace

/// The router has checked each POST's body against http/openapi.json before its handler runs.
std::vector<Route> routes() {
  return {
      {"GET", "/api/v1/storage", get_storage, MemoryUse::Large},
      {"POST", "/api/v1/delete", post_delete, MemoryUse::Large},
      {"POST", "/api/v1/clean", post_clean, MemoryUse::Large},
      {"GET", "/api/v1/trash", get_trash},
      {"POST", "/api/v1/trash/restore", post_trash_restore, MemoryUse::Large},
      {"POST", "/api/v1/trash/empty", post_trash_empty, MemoryUse::Large},
      {"POST", "/api/v1/presence", post_presence},
  };
}

}  // namespace wi::storage
