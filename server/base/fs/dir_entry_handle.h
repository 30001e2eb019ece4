#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/fs/file.h"

namespace wi {

/// True if `path` is ordinary names joined by slashes, none of them empty, "." or "..". Such a path can only
/// lead downwards.
bool is_plain_path(std::string_view path);
/// True if `name` is a plain path of one component, without a backslash.
bool is_plain_name(std::string_view name);

/// A name in an open folder, through which the file of that name is created, moved or removed. Links in
/// `root` are followed, but none beneath it. The methods throw a std::system_error that names the path.
class DirEntryHandle {
 public:
  enum class RenameResult : std::uint8_t { Done, NameTaken, OtherDevice };

  /// Returns nothing if a folder on the way is missing.
  static std::optional<DirEntryHandle> find(const Path& root, std::string_view relative);
  /// Creates any missing folders on the way, but not the entry itself.
  static DirEntryHandle make(const Path& root, std::string_view relative,
                             Privacy privacy = Privacy::OwnerOnly);

  const Path& path() const { return path_; }
  DirEntryHandle sibling(const std::string& name) const {
    return {folder_, path_.parent_path() / name, privacy_};
  }

  std::optional<FileStatus> status() const;
  InputFile open() const;
  std::string link_target() const;
  /// Throws unless entries may be added to the parent folder and removed from it.
  void require_writable_folder() const;

  /// Creates the file for writing. Throws if the name is taken.
  FileHandle create() const;
  void make_folder() const;
  void make_link(const std::string& target) const;
  /// Moves the entry, and never replaces anything.
  RenameResult rename_to(const DirEntryHandle& target) const;
  /// Moves the entry in place of `target`, which must be on the same file system.
  void rename_over(const DirEntryHandle& target) const;
  /// Removes a file or a link. It is no error if it is gone already.
  void remove() const;
  /// Does nothing if the folder holds anything or is gone.
  void remove_folder_if_empty() const;
  /// Makes the changes to the parent folder survive a power cut.
  void sync_folder() const;

 private:
  DirEntryHandle(std::shared_ptr<const FileHandle> folder, Path path, Privacy privacy)
      : folder_(std::move(folder)), path_(std::move(path)), name_(path_.filename()), privacy_(privacy) {}
  static std::optional<DirEntryHandle> open_parent(const Path& root, std::string_view relative,
                                                   bool makes_folders, Privacy privacy);

  std::shared_ptr<const FileHandle> folder_;
  Path path_;
  std::string name_;
  Privacy privacy_;
};

/// Locks a folder against other processes until the handle is closed or the process ends. Returns nothing if
/// the lock is held already, and an invalid handle if the folder is missing. Throws if the folder cannot be
/// opened.
std::optional<FileHandle> try_to_lock(const Path& folder);

}  // namespace wi
