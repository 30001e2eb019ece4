#include "features/files/feature.h"
#include "features/files/listing.h"
#include "features/files/opener.h"
#include "features/files/preview.h"

namespace wi::files {
namespace {

Json link_json(LinkKind link) {
  switch (link) {
    case LinkKind::Inside: return "inside";
    case LinkKind::Outside: return "outside";
    case LinkKind::Broken: return "broken";
    case LinkKind::None: break;
  }
  return nullptr;
}

Json listed_entry_json(const ListedEntry& entry) {
  return Json::object({
      {"name", entry.name},
      {"path", entry.path},
      {"kind", entry.is_folder ? "dir" : "file"},
      {"size", entry.size},
      {"hidden", entry.is_hidden()},
      {"link", link_json(entry.link)},
  });
}

/// With no path, the entries are the roots.
Response listing_response(const RouteInput& input, const std::optional<std::string>& path) {
  const ListingRequest request{
      .offset = input.parameters.count("offset", 0),
      .limit = static_cast<std::size_t>(input.service.config()->settings.max_entries_per_dir),
      .with_hidden = input.parameters.flag("hidden", true)};
  const AllowedPaths allowed = input.service.allowed_paths();
  const Listing listing = path ? list_folder(allowed, *path, request) : list_roots(allowed, request);
  return Response::json(Json::object({
      {"path", path ? Json(listing.path) : Json(nullptr)},
      {"name", path ? Json(listing.name) : Json(nullptr)},
      {"entries", Json::array(listing.entries, listed_entry_json)},
      {"truncated", listing.is_truncated()},
      {"total", listing.total},
      {"offset", listing.offset},
  }));
}

Response get_files(const RouteInput& input) {
  return listing_response(input, input.parameters.text("path"));
}

Response get_legacy_list(const RouteInput& input) {
  return listing_response(input, input.parameters.text("path").value_or(""));
}

Response get_preview(const RouteInput& input) {
  const std::string path = input.parameters.text("path").value_or("");
  const Preview file =
      preview_file(input.service.allowed_paths(), path, input.service.config()->settings.secret_files);
  return Response::json(Json::object(
      {{"path", path}, {"text", file.text}, {"size", file.size}, {"truncated", file.is_truncated}}));
}

Response open_response(const RouteInput& input, IfRunnable if_runnable) {
  open_path(input.service.allowed_paths(), input.parameters.text("path").value_or(""), if_runnable,
            input.service.config()->settings.open_command);
  return Response::json(Json::object({{"opened", true}}));
}

Response post_open(const RouteInput& input) {
  return open_response(input, input.parameters.flag("confirm", false) ? IfRunnable::Open : IfRunnable::Ask);
}

Response get_legacy_open(const RouteInput& input) {
  return open_response(input, IfRunnable::Refuse);
}

}  // namespace

/// The router has checked each POST's body against http/openapi.json before its handler runs.
std::vector<Route> routes() {
  return {
      {"GET", "/api/v1/files", get_files},
      {"GET", "/api/v1/preview", get_preview},
      {"POST", "/api/v1/open", post_open},
      // These routes are kept from dsh-workspace-inspector, the plugin that ours replaces.
      {"GET", "/__dsh-workspace-inspector/list", get_legacy_list},
      {"GET", "/__dsh-workspace-inspector/open", get_legacy_open},
  };
}

}  // namespace wi::files
