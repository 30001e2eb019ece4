#include "base/fs/containment.h"

#include <algorithm>
#include <deque>
#include <vector>

#include "base/text/text.h"

namespace wi {
namespace {

/// Linux's own limit.
constexpr int kMaxLinks = 40;

using Components = std::deque<std::string>;

/// A final "." stands for a final slash: both demand a folder.
Components components_of(std::string_view path) {
  Components components;
  for (const std::string_view name : split(path, '/')) {
    if (name != ".") components.emplace_back(name);
  }
  if (path.ends_with('/') || path.ends_with("/.")) components.emplace_back(".");
  return components;
}

/// The same for an absolute path, with its root as the first.
Components anchored(std::string_view path) {
  const std::string_view root = root_of(path);
  Components components = components_of(path.substr(root.size()));
  components.emplace_front(root);
  return components;
}

/// Removes `prefix` from the front of the anchored `path` if it is there.
bool strip(Components& path, const Path& prefix) {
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

bool strip(Components& path, const RootFolder& boundary) {
  return strip(path, boundary.canonical) || strip(path, boundary.as_given);
}

class Walk {
 public:
  Walk(const RootFolder& boundary, Folder root, std::string_view relative)
      : boundary_(boundary), path_(boundary.canonical), ahead_(components_of(relative)) {
    folders_.push_back(std::move(root));
  }

  std::variant<ResolvedPath, ResolveFailure> run() {
    while (!ahead_.empty()) {
      const std::string name = std::move(ahead_.front());
      ahead_.pop_front();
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
        return ahead_.empty() ? arrive_at(name) : ResolveFailure::Missing;
      }
    }
    return arrive_at(".");
  }

 private:
  /// As it is listed, so that no other name for it gets round a check of the path.
  bool add_to_path(const std::string& name) {
    const std::optional<std::string> listed = folders_.back().listed_name(name);
    if (listed) path_ /= *listed;
    return listed.has_value();
  }

  /// Goes back to a handle already held. The real ".." would lead anywhere if the folder had been moved.
  bool go_up() {
    if (folders_.size() > 1) {
      folders_.pop_back();
      path_ = path_.parent_path();
      return true;
    }
    // Above the boundary only its own name leads back in. That takes no look outside, as it has no links.
    Path above = path_.parent_path();
    for (; !ahead_.empty() && ahead_.front() == ".."; ahead_.pop_front()) above = above.parent_path();
    return follow(above.native());
  }

  bool follow(std::string_view target) {
    const bool is_absolute = !root_of(target).empty();
    const Components names = is_absolute ? anchored(target) : components_of(target);
    ahead_.insert(ahead_.begin(), names.begin(), names.end());
    if (!is_absolute) return true;

    const bool demands_folder = !ahead_.empty() && ahead_.back() == ".";
    std::erase(ahead_, ".");
    if (demands_folder) ahead_.emplace_back(".");
    folders_.erase(folders_.begin() + 1, folders_.end());
    path_ = boundary_.canonical;
    return strip(ahead_, boundary_);
  }

  std::variant<ResolvedPath, ResolveFailure> arrive_at(const std::string& name) {
    const std::optional<FileStatus> status = folders_.back().status_of(name);
    // A name that was neither a folder nor a link a moment ago, and is one now, is being swapped.
    const bool is_folder = name == ".";
    if (!status || status->kind == FileKind::Link || (status->kind == FileKind::Folder) != is_folder) {
      return ResolveFailure::Missing;
    }
    if (!is_folder && !add_to_path(name)) return ResolveFailure::Missing;
    return ResolvedPath{std::move(folders_.back()), name, std::move(path_), *status};
  }

  const RootFolder& boundary_;
  std::vector<Folder> folders_;  // from the boundary down to where the walk stands
  Path path_;                    // of the last of those
  Components ahead_;
  int links_followed_ = 0;
};

}  // namespace

std::optional<std::string> RootFolder::relative_path_of(std::string_view path) const {
  Components components = anchored(normalized_spelling(path));
  if (!strip(components, *this)) return std::nullopt;
  std::string remainder = ".";
  for (const std::string& name : components) remainder.append("/").append(name);
  return remainder;
}

std::variant<ResolvedPath, ResolveFailure> resolve_beneath(const RootFolder& boundary,
                                                           std::string_view relative) {
  // The system would stop reading a name at a NUL, so "..\0" would not be taken for the ".." that it is.
  if (relative.find('\0') != std::string_view::npos) return ResolveFailure::Missing;
  std::optional<Folder> root = Folder::open_without_links(boundary.canonical);
  if (!root) return ResolveFailure::Missing;
  return Walk(boundary, std::move(*root), relative).run();
}

}  // namespace wi
