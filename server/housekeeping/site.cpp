#include "housekeeping/site.h"

#include <algorithm>
#include <utility>

#include "base/spot.h"

namespace wi::housekeeping {

Site::Site(std::shared_ptr<const Agent> agent)
    : agent_(std::move(agent)), estate_(agent_->estate()), roots_(estate_->roots()) {
  for (const Root& root : roots_) classifiers_.emplace_back(root.rules);
}

Item Site::describe(const Root& root, std::string path, const FileStatus& status) const {
  const Nature nature = classifier_of(root).classify(path, status.kind);
  Item item{&root, std::move(path), status};
  const bool is_container = item.is_folder() && nature.is_rules_own && nature.owner.empty();
  if (is_container || status.kind == FileKind::Special) return item;
  item.category = nature.category;
  item.mark = nature.mark;
  if (!nature.owner.empty()) item.owner = estate_->id_from_name(nature.owner);
  return item;
}

std::optional<Item> Site::admit(std::string_view stored_name, const FileStatus& status) const {
  const std::size_t slash = stored_name.find('/');
  const auto root = std::ranges::find(roots_, stored_name.substr(0, slash), &Root::name);
  if (slash == std::string_view::npos || root == roots_.end() || !is_plain_path(stored_name))
    return std::nullopt;

  Item item = describe(*root, std::string(stored_name.substr(slash + 1)), status);
  if (item.owner.empty() && item.category != Category::Attachments) return std::nullopt;
  return item;
}

bool Site::is_shared_by_sessions(const Item& folder) const {
  return folder.owner.empty() && classifier_of(*folder.root).may_hold_sessions_files(folder.path);
}

const Classifier& Site::classifier_of(const Root& root) const {
  return classifiers_[static_cast<std::size_t>(&root - roots_.data())];
}

}  // namespace wi::housekeeping
