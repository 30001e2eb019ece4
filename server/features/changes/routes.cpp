#include "features/changes/blame.h"
#include "features/changes/feature.h"
#include "features/changes/session_changes.h"
#include "features/changes/undo.h"

namespace wi::changes {
namespace {

Response get_changes(const RouteInput& input) {
  const SessionFamily family = input.service.history()->family(input.id(), kForChanges);
  SessionChanges changes(input.service, family, SessionChanges::Secrets::Skip);
  return Response::json(changes_json(changes, input.parameters));
}

Response get_blame(const RouteInput& input) {
  return Response::json(blame_json(blame_allowed_file(input.service, input.parameters)));
}

Response post_undo(const RouteInput& input) {
  const UndoReport report = undo(input.service, input.id(), input.parameters);
  // As with deleting, a preview that finds a problem has still done what was asked.
  return Response::json(undo_json(report),
                        input.parameters.flag("force", false) ? report.failure() : std::nullopt);
}

}  // namespace

std::vector<Route> routes() {
  return {{"GET", "/api/v1/sessions/{id}/changes", get_changes, MemoryUse::Large},
          {"GET", "/api/v1/blame", get_blame, MemoryUse::Large},
          {"POST", "/api/v1/sessions/{id}/undo", post_undo, MemoryUse::Large}};
}

}  // namespace wi::changes
