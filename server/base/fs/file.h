#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "base/fs/path.h"

namespace wi {

/// Owns a file descriptor, or a handle of Windows, which promises that 32 bits hold one.
class FileHandle {
 public:
  explicit FileHandle(int descriptor = -1) : descriptor_(descriptor) {}
  FileHandle(FileHandle&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
  FileHandle& operator=(FileHandle&& other) noexcept {
    std::swap(descriptor_, other.descriptor_);
    return *this;
  }
  ~FileHandle();

  int get() const { return descriptor_; }
  explicit operator bool() const { return descriptor_ >= 0; }

 private:
  int descriptor_;
};

/// The same for every name and link that leads to one file.
struct FileId {
  std::uint64_t device = 0;
  std::uint64_t inode = 0;

  auto operator<=>(const FileId&) const = default;
};

enum class FileKind : std::uint8_t { Regular, Folder, Link, Special };

/// Who may read what is made: its owner alone, or whoever usually may in that folder.
enum class Privacy : std::uint8_t { OwnerOnly, Default };

/// What the file system says of a file. It differs after any write to the file.
struct FileStatus {
  FileId id;
  FileKind kind = FileKind::Special;
  bool is_executable = false;
  bool has_other_names = false;  ///< Hard links.
  std::uint64_t size = 0;
  std::int64_t modified_ns = 0;
  std::int64_t changed_ns = 0;

  std::int64_t modified_ms() const { return modified_ns / 1'000'000; }
  /// Differs, all but surely, whenever any field does.
  std::int64_t digest() const;
  bool operator==(const FileStatus&) const = default;
};

/// Follows links. Empty when the file is missing or out of reach.
std::optional<FileStatus> status_of(const std::string& path);

/// These follow links too. What is missing has the id of no file.
FileId id_of(const std::string& path);
bool is_folder(const std::string& path);
bool is_ordinary_file(const std::string& path);

/// Whether no other account, but for the administrators, may read or write it.
bool is_private(const Path& file);

/// Tells whether a file or folder has changed since this was made, at the cost of one `stat`.
class ChangeProbe {
 public:
  explicit ChangeProbe(std::string path);

  const std::string& path() const { return path_; }
  /// Errs towards yes: a file that had just been written may have been written again in the same clock tick.
  bool may_have_changed() const { return !is_settled_ || status_of(path_) != status_; }

 private:
  std::string path_;  // a Path takes several times the memory, and there are thousands of these
  std::optional<FileStatus> status_;
  bool is_settled_;
};

/// A regular file, open for reading as far as it went when it was opened.
class InputFile {
 public:
  /// Throws std::system_error. Never blocks, even on a FIFO.
  explicit InputFile(const Path& path);
  /// `handle` is straight from opening `path`, which may have failed.
  InputFile(FileHandle handle, const Path& path);
  /// Bytes that are in no file, read as if they were.
  InputFile(std::string content, const FileStatus& status) : status_(status), content_(std::move(content)) {}

  const FileHandle& handle() const { return handle_; }
  const FileStatus& status() const { return status_; }
  std::uint32_t permissions() const { return permissions_; }

  /// Fills `buffer` from `offset` and returns the count, which is short only at the end of the file.
  std::size_t read_at(std::uint64_t offset, std::span<char> buffer) const;
  std::string read_at(std::uint64_t offset, std::size_t max_bytes) const;
  /// Hands over the first `count` bytes, a piece at a time. Throws std::system_error if it has fewer by now.
  void stream(std::uint64_t count, const std::function<void(std::string_view)>& take) const;

 private:
  FileHandle handle_;
  FileStatus status_;
  std::uint32_t permissions_ = 0;
  std::string content_;
};

/// Creates `path` and its missing parents. A new `path` is for its owner alone. Throws std::system_error.
void create_private_folder(const Path& path);

/// Makes `path` appear whole and for its owner alone, unless it exists. Throws std::system_error.
void create_private_file(const Path& path, std::string_view content);

/// Does nothing if the system refuses.
void set_modified_time(const Path& path, std::int64_t milliseconds);

/// A new private folder in the system's temporary folder, removed with all that is in it.
class TemporaryFolder {
 public:
  TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;
  ~TemporaryFolder() { remove(); }

  const Path& path() const { return path_; }
  void remove() const;

 private:
  Path path_;
};

/// Throws the std::system_error for `errno`, with `subject` as the start of its message.
[[noreturn]] void throw_system_error(const std::string& subject);

}  // namespace wi
