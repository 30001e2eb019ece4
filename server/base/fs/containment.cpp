#include "base/fs/containment.h"

#include <algorithm>
#include <deque>
#include <vector>

#include "base/text/text.h"

namespace wi {
namespace {

/// Linux follows at most this many links in one path.
constexpr int kMaxLinks = 40;

using Components = std::deque<std::string>;

/// A final slash becomes a final ".", since both require a folder.
Components components_of(std::string_view path) {
  Components components;
  for (const std::string_view name : split(path, '/')) {
    if (name != ".") components.emplace_back(name);
  }
  if (path.ends_with('/') || path.ends_with("/.")) components.emplace_back(".");
  return components;
}

/// Splits an absolute path. The first component is its root, such as "/" or "C:/".
Components absolute_components_of(std::string_view path) {
  const std::string_view root = root_of(path);
  Components components = components_of(path.substr(root.size()));
  components.emplace_front(root);
  return components;
}

/// Removes `prefix` from the front of the absolute `path`, and returns whether it was there.
bool strip_prefix(Components& path, const Path& prefix) {
  const std::string_view whole = prefix.native();
  const std::string_view root = root_of(whole);
  const std::vector<std::string_view> names = split(whole.substr(root.size()), '/');
  if (path.size() <= names.size() || !is_same_name(path.front(), root) ||
      !std::equal(names.begin(), names.end(), path.begin() + 1, is_same_name)) {
    return false;
  }
  path.erase(path.begin(), path.begin() + 1 + std::ssize(names));
  return true;
}

bool strip_prefix(Components& path, const RootFolder& root) {
  return strip_prefix(path, root.canonical) || strip_prefix(path, root.as_given);
}

class PathWalk {
 public:
  PathWalk(const RootFolder& root, Folder opened_root, std::string_view relative)
      : root_(root), path_(root.canonical), remaining_(components_of(relative)) {
    folders_.push_back(std::move(opened_root));
  }

  std::variant<ResolvedPath, ResolveFailure> run() {
    while (!remaining_.empty()) {
      const std::string name = std::move(remaining_.front());
      remaining_.pop_front();
      if (name == ".") continue;
      if (name == "..") {
        if (!go_up()) return ResolveFailure::Outside;
      } else if (std::optional<Folder> child = folders_.back().child(name)) {
        if (!add_to_path(name)) return ResolveFailure::Missing;
        folders_.push_back(std::move(*child));
      } else if (const std::optional<std::string> target = folders_.back().link_target(name)) {
        if (++links_followed_ > kMaxLinks) return ResolveFailure::Missing;
        if (!follow(*target)) return ResolveFailure::Outside;
      } else {
        return remaining_.empty() ? finish_at(name) : ResolveFailure::Missing;
      }
    }
    return finish_at(".");
  }

 private:
  /// Adds the name as the folder lists it, so that another spelling cannot get round a later check of the
  /// path.
  bool add_to_path(const std::string& name) {
    const std::optional<std::string> listed = folders_.back().listed_name(name);
    if (listed) path_ /= *listed;
    return listed.has_value();
  }

  /// Goes back to a handle that is already open. The real ".." could lead anywhere if the folder had been
  /// moved.
  bool go_up() {
    if (folders_.size() > 1) {
      folders_.pop_back();
      path_ = path_.parent_path();
      return true;
    }
    // From above the root, only the root's own path leads back in. That path has no links, so checking it
    // needs no look outside.
    Path above = path_.parent_path();
    for (; !remaining_.empty() && remaining_.front() == ".."; remaining_.pop_front())
      above = above.parent_path();
    return follow(above.native());
  }

  bool follow(std::string_view target) {
    const bool is_absolute = !root_of(target).empty();
    const Components names = is_absolute ? absolute_components_of(target) : components_of(target);
    remaining_.insert(remaining_.begin(), names.begin(), names.end());
    if (!is_absolute) return true;

    const bool demands_folder = !remaining_.empty() && remaining_.back() == ".";
    std::erase(remaining_, ".");
    if (demands_folder) remaining_.emplace_back(".");
    folders_.erase(folders_.begin() + 1, folders_.end());
    path_ = root_.canonical;
    return strip_prefix(remaining_, root_);
  }

  std::variant<ResolvedPath, ResolveFailure> finish_at(const std::string& name) {
    const std::optional<FileStatus> status = folders_.back().status_of(name);
    // A name that was neither a folder nor a link a moment ago, and is one now, is being swapped.
    const bool is_folder = name == ".";
    if (!status || status->kind == FileKind::Link || (status->kind == FileKind::Folder) != is_folder) {
      return ResolveFailure::Missing;
    }
    if (!is_folder && !add_to_path(name)) return ResolveFailure::Missing;
    return ResolvedPath{std::move(folders_.back()), name, std::move(path_), *status};
  }

  const RootFolder& root_;
  std::vector<Folder> folders_;  // These lead from the root down to the current folder.
  Path path_;                    // This is the current folder's path.
  Components remaining_;
  int links_followed_ = 0;
};

}  // namespace

std::optional<std::string> RootFolder::relative_path_of(std::string_view path) const {
  Components components = absolute_components_of(normalized_spelling(path));
  if (!strip_prefix(components, *this)) return std::nullopt;
  std::string remainder = ".";
  for (const std::string& name : components) remainder.append("/").append(name);
  return remainder;
}

std::variant<ResolvedPath, ResolveFailure> resolve_beneath(const RootFolder& root,
                                                           std::string_view relative) {
  // The system would stop reading a name at a NUL, so "..\0" would not be taken for the ".." that it is.
  if (relative.find('\0') != std::string_view::npos) return ResolveFailure::Missing;
  std::optional<Folder> opened_root = Folder::open_without_links(root.canonical);
  if (!opened_root) return ResolveFailure::Missing;
  return PathWalk(root, std::move(*opened_root), relative).run();
}

}  // namespace wi
