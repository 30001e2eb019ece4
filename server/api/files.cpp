#include "api/files.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "base/limits.h"
#include "workspace/listing.h"
#include "workspace/preview.h"

namespace wi::api {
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

Error bad_body(const std::string& message) {
  return {Fault::BadInput, "bad-body", message};
}

}  // namespace

Json list_files(Service& service, const std::optional<std::string>& path, std::size_t offset,
                bool with_hidden) {
  const auto limit = static_cast<std::size_t>(service.config()->settings.max_entries_per_dir);
  const ListingRequest request{offset, limit, with_hidden};
  const Territory territory = service.territory();
  const Listing listing = path ? list_folder(territory, *path, request) : list_roots(territory, request);
  return Json::object({
      {"path", path ? Json(listing.path) : Json(nullptr)},
      {"name", path ? Json(listing.name) : Json(nullptr)},
      {"entries", Json::array(listing.entries, listed_entry_json)},
      {"truncated", listing.is_truncated()},
      {"total", listing.total},
      {"offset", listing.offset},
  });
}

Json preview(Service& service, const std::string& path) {
  const Preview file = preview_file(service.territory(), path, service.config()->settings.secret_files);
  return Json::object({{"path", path}, {"text", file.text}, {"size", file.size}, {"truncated", file.is_cut}});
}

OpenRequest OpenRequest::parse(std::string_view body) {
  if (nests_deeper_than(body, limits::kJsonDepth)) {
    throw bad_body(fmt::format("The body nests deeper than {}.", limits::kJsonDepth));
  }
  try {
    const nlohmann::json fields = nlohmann::json::parse(body);
    return {fields.value("path", ""), fields.value("confirm", false) ? IfRunnable::Open : IfRunnable::Ask};
  } catch (const nlohmann::json::exception&) {
    throw bad_body(R"(The body must be JSON such as {"path": "/absolute/path", "confirm": false}.)");
  }
}

Json open_file(Service& service, const OpenRequest& request) {
  open_path(service.territory(), request.path, request.if_runnable, service.config()->settings.open_command);
  return Json::object({{"opened", true}});
}

}  // namespace wi::api
