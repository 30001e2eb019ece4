#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/fs/dir_entry_handle.h"

namespace wi {

/// What an unfinished file or folder is called while it waits to become `name`. It is the same at each try,
/// so the next one clears what a killed process left.
std::string temporary_name(std::string_view name);
bool is_temporary_name(std::string_view name);

/// A file that appears whole, on `commit`, or not at all. All of it throws std::system_error.
class AtomicFile {
 public:
  explicit AtomicFile(const DirEntryHandle& target);
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;
  ~AtomicFile();

  void write(std::string_view bytes);
  /// Without this, it is for its spot's audience and dated now. Call it after the last write.
  void set_attributes(std::uint32_t permissions, std::int64_t modified_ns);
  /// False if the name is taken, in which case what has it stays.
  [[nodiscard]] bool commit();
  /// Takes the place and the permissions of the file that has the name, if `may_replace` agrees at the last
  /// moment.
  [[nodiscard]] bool commit_over(const std::function<bool()>& may_replace);

 private:
  DirEntryHandle target_;
  DirEntryHandle draft_;
  FileHandle file_;
};

/// Adds `line` to a file that other programs append to as well, on a line of its own.
void append_line(const Path& file, std::string line);

struct DiffLine {
  enum class Kind : std::uint8_t { Same, Removed, Added };

  Kind kind;
  std::string_view text;  ///< Without its line end.
};

/// An edit of a text file that other programs and people write too.
struct FileChange {
  std::string name;                   ///< As it is shown.
  std::optional<std::string> before;  ///< Empty for a new file.
  std::string after;

  /// Every line of both, in order.
  std::vector<DiffLine> diff() const;

  /// Replaces the file at once, with its permissions. False, with nothing done, if it no longer holds
  /// `before`. Throws std::system_error.
  [[nodiscard]] bool apply_at(const DirEntryHandle& spot) const;
};

/// Empty if there is none. Throws the Error `bad-file` unless it is UTF-8 within the limit, and
/// std::system_error.
std::optional<std::string> read_text_file(const DirEntryHandle& spot);

}  // namespace wi
