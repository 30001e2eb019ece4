#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "base/file.h"

namespace wi {

/// Whether `path` is ordinary names joined by slashes, none empty, "." or "..", so that it can only lead
/// down.
bool is_plain_path(std::string_view path);
/// One such name.
bool is_plain_name(std::string_view name);

/// A name in an open folder, to change the file that has it. Links in a `root` are followed, and
/// none beneath it is. All of it throws std::system_error, which names the path.
class Spot {
 public:
  enum class Renaming : std::uint8_t { Done, NameTaken, OtherDevice };

  /// Empty if a folder on the way is missing.
  static std::optional<Spot> find(const Path& root, std::string_view relative);
  /// Makes the folders that are missing.
  static Spot make(const Path& root, std::string_view relative, Audience audience = Audience::Owner);

  const Path& path() const { return path_; }
  Spot beside(const std::string& name) const { return {folder_, path_.parent_path() / name, audience_}; }

  std::optional<FileStatus> status() const;
  InputFile open() const;
  std::string link_target() const;
  /// Throws unless names may be added to its folder and taken from it.
  void require_writable_folder() const;

  /// Fails if the name is taken.
  Handle create() const;
  void make_folder() const;
  void make_link(const std::string& target) const;
  /// Never replaces anything.
  Renaming rename_to(const Spot& target) const;
  /// Within one file system.
  void rename_over(const Spot& target) const;
  /// A file or a link. It may be gone already.
  void remove() const;
  /// Leaves a folder that holds anything, or is gone.
  void remove_folder_if_empty() const;
  /// Makes the changes to its folder outlast a power cut.
  void sync_folder() const;

 private:
  Spot(std::shared_ptr<const Handle> folder, Path path, Audience audience)
      : folder_(std::move(folder)), path_(std::move(path)), name_(path_.filename()), audience_(audience) {}
  static std::optional<Spot> reach(const Path& root, std::string_view relative, bool makes_folders,
                                   Audience audience);

  std::shared_ptr<const Handle> folder_;
  Path path_;
  std::string name_;
  Audience audience_;
};

/// Holds other processes off a folder until it is closed or the process ends. Empty if another holds it. A
/// missing folder is held by nobody, and one that cannot be opened throws.
std::optional<Handle> try_to_lock(const Path& folder);

}  // namespace wi
