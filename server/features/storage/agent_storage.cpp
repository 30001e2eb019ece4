#include "features/storage/agent_storage.h"

#include <algorithm>
#include <utility>

#include "base/fs/dir_entry_handle.h"
#include "base/text/text.h"

namespace wi::storage {
namespace {

constexpr std::string_view kIdPlaceholder = "{id}";

/// Returns the shortest part of `name` that can stand for `{id}` in `level`. The name must match that level.
std::string id_in(const std::string& name, const std::string& level) {
  const std::size_t start = level.find(kIdPlaceholder);
  const std::string after = level.substr(start + kIdPlaceholder.size());
  std::size_t end = after.empty() ? name.size() : start + 1;
  while (end < name.size() && (name[end] != after.front() || !matches_glob(name.substr(end), after))) ++end;
  return name.substr(start, end - start);
}

}  // namespace

Classifier::Classifier(const std::vector<StorageRule>& rules) {
  for (const StorageRule& rule : rules) {
    Pattern& pattern = patterns_.emplace_back(Pattern{rule});
    for (const std::string_view level : split(rule.pattern, '/')) {
      pattern.levels.emplace_back(level);
      std::string& glob = pattern.globs.emplace_back(level);
      if (const std::size_t placeholder = glob.find(kIdPlaceholder); placeholder != std::string::npos)
        glob.replace(placeholder, kIdPlaceholder.size(), "?*");
    }
  }
  std::ranges::stable_sort(patterns_, {}, [](const Pattern& pattern) { return pattern.globs.size(); });
}

Classification Classifier::classify(std::string_view path, FileKind kind) const {
  const std::vector<std::string_view> parts = split(path, '/');
  const std::vector<std::string> names(parts.begin(), parts.end());
  Classification classification;
  for (const auto& [rule, levels, globs] : patterns_) {
    if (globs.size() > names.size()) break;
    const bool is_exact_match = globs.size() == names.size();
    const bool is_folder = !is_exact_match || kind == FileKind::Folder;
    if (is_folder != rule.pattern.ends_with('/')) continue;
    const auto fits = [](const std::string& glob, const std::string& name) {
      return matches_glob(name, glob);
    };
    if (!std::equal(globs.begin(), globs.end(), names.begin(), fits)) continue;

    classification = {rule.category, rule.role,
                      rule.category == StorageCategory::Other ? "" : classification.owner, is_exact_match};
    for (std::size_t level = 0; level < globs.size(); ++level) {
      if (levels[level] != globs[level]) classification.owner = id_in(names[level], levels[level]);
    }
  }
  return classification;
}

bool Classifier::may_hold_session_files(std::string_view folder) const {
  const std::vector<std::string_view> names = split(folder, '/');
  return std::ranges::any_of(patterns_, [&](const Pattern& pattern) {
    if (pattern.levels == pattern.globs && pattern.rule.category != StorageCategory::Attachments)
      return false;
    for (std::size_t level = 0; level < std::min(names.size(), pattern.globs.size()); ++level) {
      if (!matches_glob(std::string(names[level]), pattern.globs[level])) return false;
    }
    return true;
  });
}

AgentStorage::AgentStorage(std::shared_ptr<const Agent> agent)
    : agent_(std::move(agent)), storage_layout_(agent_->storage_layout()), roots_(storage_layout_->roots()) {
  for (const StorageRoot& root : roots_) classifiers_.emplace_back(root.rules);
}

StoredItem AgentStorage::describe(const StorageRoot& root, std::string path, const FileStatus& status) const {
  const Classification classification = classifier_of(root).classify(path, status.kind);
  StoredItem item{&root, std::move(path), status};
  const bool is_container = item.is_folder() && classification.is_exact_match && classification.owner.empty();
  if (is_container || status.kind == FileKind::Special) return item;
  item.category = classification.category;
  item.role = classification.role;
  if (!classification.owner.empty()) item.owner = storage_layout_->id_from_name(classification.owner);
  return item;
}

std::optional<StoredItem> AgentStorage::admit_stored_name(std::string_view stored_name,
                                                          const FileStatus& status) const {
  const std::size_t slash = stored_name.find('/');
  const auto root = std::ranges::find(roots_, stored_name.substr(0, slash), &StorageRoot::name);
  if (slash == std::string_view::npos || root == roots_.end() || !is_plain_path(stored_name))
    return std::nullopt;

  StoredItem item = describe(*root, std::string(stored_name.substr(slash + 1)), status);
  if (item.owner.empty() && item.category != StorageCategory::Attachments) return std::nullopt;
  return item;
}

bool AgentStorage::is_shared_by_sessions(const StoredItem& folder) const {
  return folder.owner.empty() && classifier_of(*folder.root).may_hold_session_files(folder.path);
}

const Classifier& AgentStorage::classifier_of(const StorageRoot& root) const {
  return classifiers_[static_cast<std::size_t>(&root - roots_.data())];
}

StorageContext::StorageContext(std::shared_ptr<History> of_history, Path state, int minutes,
                               Progress& shown_progress)
    : history(std::move(of_history)),
      state_folder(std::move(state)),
      idle_minutes(minutes),
      progress(shown_progress) {
  for (const auto& agent : history->agents()) agent_storages.emplace_back(agent);
}

const AgentStorage* StorageContext::find_agent_storage(std::string_view agent,
                                                       const std::string& home) const {
  const AgentStorage* found = nullptr;
  for (const AgentStorage& each : agent_storages) {
    const bool is_named_alike = each.agent()->home().filename() == Path(home).filename();
    if (each.name() == agent && (found == nullptr || is_named_alike)) found = &each;
  }
  return found;
}

FileHandle StorageContext::lock() const {
  create_private_folder(state_folder);
  if (std::optional<FileHandle> held = try_to_lock(state_folder)) return std::move(*held);
  throw Error(ErrorKind::Conflict, "housekeeping-busy",
              "Another delete, clean-up or restore is under way. Try again when it has ended.");
}

StorageContext StorageContext::of(Service& service) {
  return {service.history(), service.history_state_folder(), service.config()->settings.idle_minutes,
          service.work_progress()};
}

}  // namespace wi::storage
