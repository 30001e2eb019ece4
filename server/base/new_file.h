#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "base/spot.h"

namespace wi {

/// What an unfinished file or folder is called while it waits to become `name`. It is the same at each try,
/// so the next one clears what a killed process left.
std::string draft_name(std::string_view name);
bool is_draft_name(std::string_view name);

/// A file that appears whole, on `commit`, or not at all. All of it throws std::system_error.
class NewFile {
 public:
  explicit NewFile(const Spot& target);
  NewFile(const NewFile&) = delete;
  NewFile& operator=(const NewFile&) = delete;
  ~NewFile();

  void write(std::string_view bytes);
  /// Without this, it is for its spot's audience and dated now. Call it after the last write.
  void set_attributes(std::uint32_t permissions, std::int64_t modified_ns);
  /// False if the name is taken, in which case what has it stays.
  [[nodiscard]] bool commit();
  /// Takes the place and the permissions of the file that has the name, if `may_replace` agrees at the last
  /// moment.
  [[nodiscard]] bool commit_over(const std::function<bool()>& may_replace);

 private:
  Spot target_;
  Spot draft_;
  Handle file_;
};

/// Adds `line` to a file that other programs append to as well, on a line of its own.
void append_line(const Path& file, std::string line);

}  // namespace wi
