#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/fs/file.h"

namespace wi {

/// Whether `path` is ordinary names joined by slashes, none empty, "." or "..", so that it can only lead
/// down.
bool is_plain_path(std::string_view path);
/// One such name.
bool is_plain_name(std::string_view name);

/// A name in an open folder, to change the file that has it. Links in a `root` are followed, and
/// none beneath it is. All of it throws std::system_error, which names the path.
class DirEntryHandle {
 public:
  enum class Renaming : std::uint8_t { Done, NameTaken, OtherDevice };

  /// Empty if a folder on the way is missing.
  static std::optional<DirEntryHandle> find(const Path& root, std::string_view relative);
  /// Makes the folders that are missing.
  static DirEntryHandle make(const Path& root, std::string_view relative,
                             Privacy privacy = Privacy::OwnerOnly);

  const Path& path() const { return path_; }
  DirEntryHandle beside(const std::string& name) const {
    return {folder_, path_.parent_path() / name, privacy_};
  }

  std::optional<FileStatus> status() const;
  InputFile open() const;
  std::string link_target() const;
  /// Throws unless names may be added to its folder and taken from it.
  void require_writable_folder() const;

  /// Fails if the name is taken.
  FileHandle create() const;
  void make_folder() const;
  void make_link(const std::string& target) const;
  /// Never replaces anything.
  Renaming rename_to(const DirEntryHandle& target) const;
  /// Within one file system.
  void rename_over(const DirEntryHandle& target) const;
  /// A file or a link. It may be gone already.
  void remove() const;
  /// Leaves a folder that holds anything, or is gone.
  void remove_folder_if_empty() const;
  /// Makes the changes to its folder outlast a power cut.
  void sync_folder() const;

 private:
  DirEntryHandle(std::shared_ptr<const FileHandle> folder, Path path, Privacy privacy)
      : folder_(std::move(folder)), path_(std::move(path)), name_(path_.filename()), privacy_(privacy) {}
  static std::optional<DirEntryHandle> reach(const Path& root, std::string_view relative, bool makes_folders,
                                             Privacy privacy);

  std::shared_ptr<const FileHandle> folder_;
  Path path_;
  std::string name_;
  Privacy privacy_;
};

/// Holds other processes off a folder until it is closed or the process ends. Empty if another holds it. A
/// missing folder is held by nobody, and one that cannot be opened throws.
std::optional<FileHandle> try_to_lock(const Path& folder);

}  // namespace wi
