#include <fmt/format.h>

#include "base/fs/atomic_write.h"
#include "base/limits.h"
#include "features/changes/blame.h"
#include "features/changes/feature.h"
#include "features/changes/session_changes.h"
#include "features/changes/undo.h"
#include "features/files/preview.h"

namespace wi::changes {
namespace {

Response get_changes(const RouteInput& input) {
  const SessionFamily family = input.service.history()->family(input.id(), kForChanges);
  SessionChanges changes(input.service, family, SessionChanges::Secrets::Skip);
  return Response::json(changes_json(changes, input.parameters));
}

/// It answers for only the files that a preview would show.
Response get_blame(const RouteInput& input) {
  const std::string path = input.parameters.text("path").value_or("");
  const AllowedPaths allowed_paths = input.service.allowed_paths();
  files::preview_file(allowed_paths, path, input.service.config()->settings.secret_files);
  const ResolvedPath file = allowed_paths.locate(path);
  if (file.status.size > limits::kEditedFileBytes)
    throw Error(ErrorKind::TooLarge, "bad-file",
                fmt::format("{} is larger than {} MiB.", path, limits::kEditedFileBytes / limits::kMiB));
  const std::string text = file.folder.first_bytes(file.name, limits::kEditedFileBytes).value_or("");
  const auto line =
      input.parameters.text("line") ? std::optional(input.parameters.count("line", 0)) : std::nullopt;
  return Response::json(blame_json(blame_file(input.service, file.path, text, line)));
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
