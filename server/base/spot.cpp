#include "base/spot.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <system_error>

#include "base/text.h"

namespace wi {
namespace {

constexpr int kOpenFolder = O_RDONLY | O_DIRECTORY | O_CLOEXEC;

int rename_without_replacing(int from_folder, const char* from, int to_folder, const char* to) {
#ifdef __APPLE__
  const int result = ::renameatx_np(from_folder, from, to_folder, to, RENAME_EXCL);
#else
  const int result = ::renameat2(from_folder, from, to_folder, to, RENAME_NOREPLACE);
#endif
  if (result == 0 || (errno != EINVAL && errno != ENOTSUP)) return result;
  // Network file systems lack that flag.
  if (::linkat(from_folder, from, to_folder, to, 0) != 0) return -1;
  return ::unlinkat(from_folder, from, 0);
}

mode_t folder_mode_for(Spot::Audience audience) {
  return audience == Spot::Audience::Owner ? S_IRWXU : ACCESSPERMS;
}

}  // namespace

bool is_plain_path(std::string_view path) {
  const std::vector<std::string_view> names = split(path, '/');
  const bool has_empty_name = std::ssize(names) != std::ranges::count(path, '/') + 1;
  return !has_empty_name && path.find('\0') == std::string_view::npos &&
         std::ranges::none_of(names, [](std::string_view name) { return name == "." || name == ".."; });
}

bool is_plain_name(std::string_view name) {
  return is_plain_path(name) && name.find_first_of("/\\") == std::string_view::npos;
}

std::optional<Spot> Spot::find(const Path& root, std::string_view relative) {
  return reach(root, relative, /*makes_folders=*/false, Audience::Owner);
}

Spot Spot::make(const Path& root, std::string_view relative, Audience audience) {
  if (!status_of(root)) create_private_folder(root);
  if (std::optional<Spot> spot = reach(root, relative, /*makes_folders=*/true, audience))
    return std::move(*spot);
  throw_system_error(root / relative);
}

std::optional<Spot> Spot::reach(const Path& root, std::string_view relative, bool makes_folders,
                                Audience audience) {
  if (!is_plain_path(relative))
    throw std::system_error(std::make_error_code(std::errc::invalid_argument), std::string(relative));

  Path path = root;
  Handle folder(::open(root.c_str(), kOpenFolder));
  const std::vector<std::string_view> names = split(relative, '/');
  for (std::size_t depth = 0; folder && depth + 1 < names.size(); ++depth) {
    const std::string name(names[depth]);
    path /= name;
    const int parent = folder.get();
    int child = ::openat(parent, name.c_str(), kOpenFolder | O_NOFOLLOW);
    if (child < 0 && errno == ENOENT && makes_folders) {
      if (::mkdirat(parent, name.c_str(), folder_mode_for(audience)) != 0 && errno != EEXIST)
        throw_system_error(path);
      ::fsync(parent);
      child = ::openat(parent, name.c_str(), kOpenFolder | O_NOFOLLOW);
    }
    if (child < 0 && (errno == ELOOP || errno == ENOTDIR))
      throw_system_error(path.string() + ", which is a file or a link");
    if (child < 0 && errno == ENOENT) return std::nullopt;
    if (child < 0) throw_system_error(path);
    folder = Handle(child);
  }
  if (!folder && errno == ENOENT) return std::nullopt;
  if (!folder) throw_system_error(root);
  return Spot(std::make_shared<const Handle>(std::move(folder)), path / names.back(), audience);
}

std::optional<FileStatus> Spot::status() const {
  struct stat status{};
  if (::fstatat(folder_->get(), name_.c_str(), &status, AT_SYMLINK_NOFOLLOW) == 0)
    return FileStatus::from(status);
  if (errno == ENOENT) return std::nullopt;
  throw_system_error(path_);
}

InputFile Spot::open() const {
  return {Handle(::openat(folder_->get(), name_.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC)),
          path_};
}

std::string Spot::link_target() const {
  std::array<char, PATH_MAX> target{};
  const ssize_t length = ::readlinkat(folder_->get(), name_.c_str(), target.data(), target.size());
  if (length < 0) throw_system_error(path_);
  return {target.data(), static_cast<std::size_t>(length)};
}

void Spot::require_writable_folder() const {
  if (::faccessat(folder_->get(), ".", W_OK, AT_EACCESS) != 0) throw_system_error(path_.parent_path());
}

Handle Spot::create() const {
  Handle file(::openat(folder_->get(), name_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC,
                       folder_mode_for(audience_) & DEFFILEMODE));
  if (!file) throw_system_error(path_.parent_path());
  return file;
}

void Spot::make_folder() const {
  if (::mkdirat(folder_->get(), name_.c_str(), folder_mode_for(audience_)) != 0 && errno != EEXIST)
    throw_system_error(path_);
}

void Spot::make_link(const std::string& target) const {
  if (::symlinkat(target.c_str(), folder_->get(), name_.c_str()) != 0) throw_system_error(path_);
}

Spot::Renaming Spot::rename_to(const Spot& target) const {
  if (rename_without_replacing(folder_->get(), name_.c_str(), target.folder_->get(), target.name_.c_str()) ==
      0)
    return Renaming::Done;
  if (errno == EEXIST) return Renaming::NameTaken;
  if (errno == EXDEV) return Renaming::OtherDevice;
  throw_system_error("moving " + path_.string() + " to " + target.path_.string());
}

void Spot::rename_over(const Spot& target) const {
  if (::renameat(folder_->get(), name_.c_str(), target.folder_->get(), target.name_.c_str()) != 0)
    throw_system_error(target.path_);
}

void Spot::remove() const {
  if (::unlinkat(folder_->get(), name_.c_str(), 0) != 0 && errno != ENOENT) throw_system_error(path_);
}

void Spot::remove_folder_if_empty() const {
  ::unlinkat(folder_->get(), name_.c_str(), AT_REMOVEDIR);
}

void Spot::sync_folder() const {
  if (::fsync(folder_->get()) != 0 && errno != EINVAL) throw_system_error(path_.parent_path());
}

std::optional<Handle> try_to_lock(const Path& folder) {
  Handle held(::open(folder.c_str(), kOpenFolder));
  if (held && ::flock(held.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) return std::nullopt;
  return held;
}

}  // namespace wi
