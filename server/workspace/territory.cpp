#include "workspace/territory.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/error.h"

namespace wi {

Territory::Territory(std::vector<Boundary> roots, const std::vector<Path>& credential_files)
    : roots_(std::move(roots)) {
  for (const Path& file : credential_files) {
    if (const auto status = status_of(file)) credentials_.push_back({file.filename(), status->id});
  }
}

Found Territory::locate(std::string_view path) const {
  if (path.empty()) throw Error(Fault::BadInput, "missing-path", "Give an absolute path as \"path\".");
  if (!Path(path).is_absolute() || path.find('\0') != std::string_view::npos) {
    throw Error(Fault::BadInput, "not-absolute", "\"path\" must be an absolute path, with no NUL in it.");
  }

  std::variant<Found, NotFound> result = resolve(path);
  if (auto* found = std::get_if<Found>(&result)) return std::move(*found);
  if (std::get<NotFound>(result) == NotFound::Missing) {
    throw Error(Fault::NotFound, "unreadable", fmt::format("{} does not exist or cannot be read.", path));
  }
  throw Error(Fault::Forbidden, "forbidden",
              "That path leads outside the workspace roots, or to credentials. To browse another folder, add "
              "it to \"roots\" in the config file and ask for it by its own path.");
}

std::variant<Found, NotFound> Territory::resolve(std::string_view path) const {
  NotFound failure = NotFound::Outside;
  // Roots can nest, and a link that leaves the inner one may stay within the outer.
  for (const Boundary& root : roots_) {
    const std::optional<std::string> remainder = root.remainder_of(path);
    if (!remainder) continue;
    std::variant<Found, NotFound> result = resolve_beneath(root, *remainder);
    if (const auto* found = std::get_if<Found>(&result)) {
      if (std::ranges::find(credentials_, found->status.id, &Credential::id) == credentials_.end())
        return result;
      return NotFound::Outside;
    }
    if (std::get<NotFound>(result) == NotFound::Missing) failure = NotFound::Missing;
  }
  return failure;
}

std::vector<std::string> Territory::credentials_in(const Folder& folder) const {
  std::vector<std::string> names;
  for (const auto& [name, id] : credentials_) {
    const std::optional<FileStatus> status = folder.status_of(name);
    if (status && status->id == id) names.push_back(folder.listed_name(name).value_or(name));
  }
  return names;
}

}  // namespace wi
