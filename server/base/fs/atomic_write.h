#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/fs/dir_entry_handle.h"

/// These write files so that no crash, and no other program that writes them too, can leave one half written.
namespace wi {

/// Returns the name that a file or folder has until it is complete and becomes `name`. It is always the same
/// for one `name`, so the next attempt clears what a killed process left.
std::string temporary_name(std::string_view name);
bool is_temporary_name(std::string_view name);

/// A file that appears whole on `commit`, or not at all. Its methods throw std::system_error.
class AtomicFile {
 public:
  explicit AtomicFile(const DirEntryHandle& target);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();

  void write(std::string_view bytes);
  /// Call this after the last write. Without it, the file has the target's `Privacy` and the current time.
  void set_attributes(std::uint32_t permissions, std::int64_t modified_ns);
  /// Puts what was written on the disk. A commit does so too, but this lets a full disk show before it.
  void sync();
  /// Gives the file its name. Returns false, and replaces nothing, if the name is taken.
  [[nodiscard]] bool commit();
  /// Replaces the existing file and keeps its permissions. `may_replace` is asked just before, and if it
  /// refuses, this returns false.
  [[nodiscard]] bool commit_over(const std::function<bool()>& may_replace);

 private:
  DirEntryHandle target_;
  DirEntryHandle temporary_;
  FileHandle file_;
};

/// Appends `line` to a file that other programs append to as well. It first ends any unfinished last line.
void append_line(const Path& file, std::string line);

struct DiffLine {
  enum class Kind : std::uint8_t { Same, Removed, Added };

  Kind kind;
  std::string_view text;  ///< The line end is left out.
};

/// An edit of a text file that other programs and people write too.
struct FileChange {
  std::string name;                   ///< This is the name that the user sees.
  std::optional<std::string> before;  ///< It is unset for a new file.
  std::string after;

  /// Returns every line of `before` and `after`, in order.
  std::vector<DiffLine> diff() const;

  /// Replaces the file atomically and keeps its permissions. Returns false, and changes nothing, if the file
  /// no longer holds `before`. Throws std::system_error.
  [[nodiscard]] bool apply_at(const DirEntryHandle& entry) const;
};

/// Returns nothing if the file is missing. Throws `bad-file` if it is too large or not UTF-8, and
/// std::system_error if it cannot be read.
std::optional<std::string> read_text_file(const DirEntryHandle& entry);

}  // namespace wi
