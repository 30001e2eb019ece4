#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "app/service.h"

namespace wi::changes {

/// A file that a log names, as it is on disk now.
struct DiskFile {
  enum class State : std::uint8_t {
    Present,
    Missing,
    Outside,     ///< Its path, or a link on the way, leads out of the working folder.
    Unreadable,  ///< It is no ordinary file, or is too large, not UTF-8 or not readable.
  };

  State state = State::Outside;
  std::string relative_path;  ///< It has no links, and is empty for a file outside.
  std::string text;
  std::uint32_t permissions = 0;
  bool is_secret = false;  ///< True if none of its text may be shown.
  std::string problem;     ///< It says why the file is unreadable.
};

/// Reads the files beneath one session's working folder, and no others.
class Workspace {
 public:
  Workspace(Service& service, const Session& session);

  /// Returns nothing if the folder is gone, or is one that may not be browsed.
  const std::optional<RootFolder>& root() const { return root_; }
  const std::string& folder() const { return folder_; }
  /// Each path is read once.
  const DiskFile& file(const std::string& path);
  /// Returns the path relative to the working folder, or as it is if it is not beneath that.
  std::string name_of(const std::string& path);

 private:
  DiskFile read(const std::string& path) const;

  std::string folder_;
  std::optional<RootFolder> root_;
  std::shared_ptr<const Config> config_;
  AllowedPaths allowed_paths_;
  std::map<std::string, DiskFile> files_;
};

}  // namespace wi::changes
