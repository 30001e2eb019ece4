#include "workspace/roots.h"

#include <algorithm>

namespace wi {
namespace {

/// Whoever can write to a workspace can turn a folder in it into a link. That must not make a new root.
bool leads_out_of_a_root(const Path& spelled, const Path& canonical, const std::map<Path, Path>& roots) {
  for (Path above = spelled; above.has_relative_path();) {
    above = above.parent_path();
    const std::optional<Path> passed = canonical_folder(above);
    for (const auto& [name, root] : roots) {
      if (passed && is_within(*passed, root) && !is_within(canonical, root)) return true;
    }
  }
  return false;
}

/// The folders that are too much to expose by accident.
class PrivateFolders {
 public:
  explicit PrivateFolders(const RootClaims& claims)
      : user_home_(canonical_folder(claims.user_home).value_or(claims.user_home)) {
    for (const Path& home : claims.agent_homes) agent_homes_.push_back(canonical_folder(home).value_or(home));
  }

  bool include(const Path& canonical) const {
    return is_within(user_home_, canonical) ||
           std::ranges::any_of(agent_homes_, [&](const Path& home) { return is_within(canonical, home); });
  }

 private:
  Path user_home_;
  std::vector<Path> agent_homes_;
};

}  // namespace

std::vector<Boundary> Roots::admit(const RootClaims& claims) {
  std::map<Path, Path> admitted;
  const PrivateFolders private_folders(claims);
  for (const Path& folder : claims.incidental) {
    if (is_remote(folder)) continue;  // a log may name any machine
    const std::optional<Path> canonical = pinned(folder);
    if (canonical && !private_folders.include(*canonical)) admitted.emplace(folder, *canonical);
  }
  for (const Path& folder : claims.registered) {
    if (const std::optional<Path> canonical = pinned(folder)) admitted.emplace(folder, *canonical);
  }
  for (const Path& folder : claims.configured) {
    if (const std::optional<Path> canonical = canonical_folder(folder)) admitted[folder] = *canonical;
  }

  std::vector<Boundary> roots;
  for (const auto& [spelled, canonical] : admitted) {
    const bool is_trusted =
        spelled == canonical || std::ranges::find(claims.configured, spelled) != claims.configured.end();
    if (is_trusted || !leads_out_of_a_root(spelled, canonical, admitted))
      roots.push_back({spelled, canonical});
  }
  return roots;
}

/// A folder that we were not told of ourselves keeps the meaning that it had when first seen.
std::optional<Path> Roots::pinned(const Path& spelled) {
  const std::scoped_lock lock(mutex_);
  if (const auto known = canonical_.find(spelled); known != canonical_.end()) return known->second;
  std::optional<Path> canonical = canonical_folder(spelled);
  if (canonical) canonical_.emplace(spelled, *canonical);
  return canonical;
}

}  // namespace wi
