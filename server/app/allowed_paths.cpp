#include "app/allowed_paths.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "base/error.h"

namespace wi {
namespace {

/// Whoever can write to a workspace can turn a folder in it into a link. That must not make a new root.
bool leads_out_of_a_root(const Path& as_given, const Path& canonical, const std::map<Path, Path>& roots) {
  for (Path above = as_given; above.has_relative_path();) {
    above = above.parent_path();
    const std::optional<Path> canonical_above = canonical_folder(above);
    for (const auto& [name, root] : roots) {
      if (canonical_above && is_within(*canonical_above, root) && !is_within(canonical, root)) return true;
    }
  }
  return false;
}

/// Knows the folders that must not become roots by accident: the user's home and the folders above it, and
/// everything in an agent's home.
class SensitiveFolders {
 public:
  explicit SensitiveFolders(const RootCandidates& candidates)
      : user_home_(canonical_folder(candidates.user_home).value_or(candidates.user_home)) {
    for (const Path& home : candidates.agent_homes)
      agent_homes_.push_back(canonical_folder(home).value_or(home));
  }

  bool contains(const Path& canonical) const {
    return is_within(user_home_, canonical) ||
           std::ranges::any_of(agent_homes_, [&](const Path& home) { return is_within(canonical, home); });
  }

 private:
  Path user_home_;
  std::vector<Path> agent_homes_;
};

}  // namespace

std::vector<RootFolder> RootPolicy::admit(const RootCandidates& candidates) {
  std::map<Path, Path> admitted;
  const SensitiveFolders sensitive_folders(candidates);
  for (const Path& folder : candidates.incidental) {
    if (is_remote(folder)) continue;  // A log may name a folder on any machine.
    const std::optional<Path> canonical = pinned_canonical_path(folder);
    if (canonical && !sensitive_folders.contains(*canonical)) admitted.emplace(folder, *canonical);
  }
  for (const Path& folder : candidates.registered) {
    if (const std::optional<Path> canonical = pinned_canonical_path(folder))
      admitted.emplace(folder, *canonical);
  }
  for (const Path& folder : candidates.configured) {
    if (const std::optional<Path> canonical = canonical_folder(folder)) admitted[folder] = *canonical;
  }

  std::vector<RootFolder> roots;
  for (const auto& [as_given, canonical] : admitted) {
    const bool is_trusted = as_given == canonical ||
                            std::ranges::find(candidates.configured, as_given) != candidates.configured.end();
    if (is_trusted || !leads_out_of_a_root(as_given, canonical, admitted))
      roots.push_back({as_given, canonical});
  }
  return roots;
}

/// A folder that is not in the settings keeps the canonical path that it had when first seen, so that a link
/// made later cannot redirect it.
std::optional<Path> RootPolicy::pinned_canonical_path(const Path& as_given) {
  const std::scoped_lock lock(mutex_);
  if (const auto known = canonical_.find(as_given); known != canonical_.end()) return known->second;
  std::optional<Path> canonical = canonical_folder(as_given);
  if (canonical) canonical_.emplace(as_given, *canonical);
  return canonical;
}

AllowedPaths::AllowedPaths(std::vector<RootFolder> roots, const std::vector<Path>& credential_files)
    : roots_(std::move(roots)) {
  for (const Path& file : credential_files) {
    if (const auto status = status_of(file)) credentials_.push_back({file.filename(), status->id});
  }
}

ResolvedPath AllowedPaths::locate(std::string_view path) const {
  if (path.empty()) throw Error(ErrorKind::BadInput, "missing-path", "Give an absolute path as \"path\".");
  if (!Path(path).is_absolute() || path.find('\0') != std::string_view::npos) {
    throw Error(ErrorKind::BadInput, "not-absolute", "\"path\" must be an absolute path, with no NUL in it.");
  }

  std::variant<ResolvedPath, ResolveFailure> result = resolve(path);
  if (auto* found = std::get_if<ResolvedPath>(&result)) return std::move(*found);
  if (std::get<ResolveFailure>(result) == ResolveFailure::Missing) {
    throw Error(ErrorKind::NotFound, "unreadable", fmt::format("{} does not exist or cannot be read.", path));
  }
  throw Error(ErrorKind::Forbidden, "forbidden",
              "That path leads outside the workspace roots, or to credentials. To browse another folder, add "
              "it to \"roots\" in the config file and ask for it by its own path.");
}

std::variant<ResolvedPath, ResolveFailure> AllowedPaths::resolve(std::string_view path) const {
  ResolveFailure failure = ResolveFailure::Outside;
  // Roots can nest, and a link that leaves the inner one may stay within the outer.
  for (const RootFolder& root : roots_) {
    const std::optional<std::string> remainder = root.relative_path_of(path);
    if (!remainder) continue;
    std::variant<ResolvedPath, ResolveFailure> result = resolve_beneath(root, *remainder);
    if (const auto* found = std::get_if<ResolvedPath>(&result)) {
      if (std::ranges::find(credentials_, found->status.id, &Credential::id) == credentials_.end())
        return result;
      return ResolveFailure::Outside;
    }
    if (std::get<ResolveFailure>(result) == ResolveFailure::Missing) failure = ResolveFailure::Missing;
  }
  return failure;
}

std::vector<std::string> AllowedPaths::credentials_in(const Folder& folder) const {
  std::vector<std::string> names;
  for (const auto& [name, id] : credentials_) {
    const std::optional<FileStatus> status = folder.status_of(name);
    if (status && status->id == id) names.push_back(folder.listed_name(name).value_or(name));
  }
  return names;
}

}  // namespace wi
