#include "features/changes/workspace.h"

#include <system_error>

#include "base/fs/atomic_write.h"
#include "features/files/preview.h"

namespace wi::changes {

Workspace::Workspace(Service& service, const Session& session)
    : folder_(session.summary.about.starting_folder()),
      root_(folder_.empty() ? std::nullopt : service.root_at(folder_)),
      config_(service.config()),
      allowed_paths_(root_ ? std::vector{*root_} : std::vector<RootFolder>(), service.credential_files()) {}

const DiskFile& Workspace::file(const std::string& path) {
  const auto known = files_.find(path);
  return known != files_.end() ? known->second : files_.emplace(path, read(path)).first->second;
}

std::string Workspace::name_of(const std::string& path) {
  if (const std::string& relative = file(path).relative_path; !relative.empty()) return relative;
  const bool is_beneath = !folder_.empty() && path.starts_with(folder_) && path.size() > folder_.size() + 1 &&
                          (path[folder_.size()] == '/' || path[folder_.size()] == '\\');
  return is_beneath ? path.substr(folder_.size() + 1) : path;
}

DiskFile Workspace::read(const std::string& path) const {
  // A file that is missing is placed by the deepest of its folders that exists.
  Path existing(path);
  std::string missing;
  std::variant<ResolvedPath, ResolveFailure> found = allowed_paths_.resolve(existing.native());
  for (; std::holds_alternative<ResolveFailure>(found); found = allowed_paths_.resolve(existing.native())) {
    if (!root_ || std::get<ResolveFailure>(found) == ResolveFailure::Outside ||
        existing.parent_path() == existing)
      return {};
    missing.insert(0, '/' + existing.filename().native());
    existing = existing.parent_path();
  }
  const std::string real_path = std::get<ResolvedPath>(found).path.native() + missing;
  DiskFile file{DiskFile::State::Missing, root_->relative_path_of(real_path).value_or("")};
  if (file.relative_path.starts_with("./")) file.relative_path.erase(0, 2);
  if (!is_plain_path(file.relative_path)) return {};

  try {
    const std::optional<DirEntryHandle> handle = DirEntryHandle::find(root_->canonical, file.relative_path);
    if (std::optional<std::string> text = handle ? read_text_file(*handle) : std::nullopt) {
      file.state = DiskFile::State::Present;
      file.text = std::move(*text);
      file.permissions = handle->open().permissions();
    }
  } catch (const std::runtime_error& error) {
    file.state = DiskFile::State::Unreadable;
    file.problem = error.what();
  }
  const std::vector<std::string>& patterns = config_->settings.secret_files;
  file.is_secret = files::is_secret(path, file.text, patterns) || files::is_secret(real_path, "", patterns);
  return file;
}

}  // namespace wi::changes
