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

/// base/fs/ reads and writes files that other programs may be changing at the same time. Start with this
/// header for reading, and with dir_entry_handle.h and atomic_write.h for writing. containment.h keeps a path
/// inside a root folder, and lines.h streams the lines of a log.
namespace wi {

/// Owns a file descriptor or a Windows handle. Windows guarantees that a handle fits in 32 bits.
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

/// Identifies a file. It is the same for every name and link that leads to that file.
struct FileId {
  std::uint64_t device = 0;
  std::uint64_t inode = 0;

  auto operator<=>(const FileId&) const = default;
};

enum class FileKind : std::uint8_t { Regular, Folder, Link, Special };

/// Says who may read a new file or folder: only its owner, or whoever the system's defaults allow.
enum class Privacy : std::uint8_t { OwnerOnly, Default };

/// A file's metadata. It differs after any write to the file.
struct FileStatus {
  FileId id;
  FileKind kind = FileKind::Special;
  bool is_executable = false;
  bool has_other_names = false;  ///< True if the file has other hard links.
  std::uint64_t size = 0;
  std::int64_t modified_ns = 0;
  std::int64_t changed_ns = 0;

  std::int64_t modified_ms() const { return modified_ns / 1'000'000; }
  /// Returns a hash of the inode, the size and both times, which almost surely differs after any change.
  std::int64_t digest() const;
  bool operator==(const FileStatus&) const = default;
};

/// Follows links. Returns nothing if the file is missing or inaccessible.
std::optional<FileStatus> status_of(const std::string& path);

/// These three follow links. A missing file gets an id that no real file has.
FileId id_of(const std::string& path);
bool is_folder(const std::string& path);
bool is_ordinary_file(const std::string& path);
bool is_link(const Path& path);

/// True if no other account, apart from administrators, may read or write the file.
bool is_private(const Path& file);

/// True if the disk that holds `folder` has next to no room left.
bool is_disk_full(const Path& folder);

/// Tells whether a file or folder has changed since the probe was made, at the cost of one `stat`.
class ChangeProbe {
 public:
  explicit ChangeProbe(std::string path);
  /// Brings back a probe that had this `digest`.
  ChangeProbe(std::string path, std::optional<std::int64_t> digest)
      : path_(std::move(path)), digest_(digest) {}

  const std::string& path() const { return path_; }
  /// Returns the modification time that the probe saw, or 0 if the file was missing.
  std::int64_t modified_ns() const { return modified_ns_; }
  /// Returns the digest of the status that the probe saw, or nothing if that cannot be relied on.
  std::optional<std::int64_t> digest() const { return digest_; }
  /// Always true for a file that had only just been written when the probe was made, since it may have been
  /// written again within the same clock tick.
  bool may_have_changed() const { return digest_ != status_of(path_).value_or(FileStatus{}).digest(); }

 private:
  std::string path_;  // A Path would take several times the memory, and there are thousands of probes.
  std::optional<std::int64_t> digest_;
  std::int64_t modified_ns_ = 0;
};

/// A regular file that is open for reading, up to the size that it had when it was opened.
class InputFile {
 public:
  /// Throws std::system_error. Never blocks, even on a FIFO.
  explicit InputFile(const Path& path);
  /// Takes the result of opening `path`. If that failed, this throws for `errno`, which must still be set.
  InputFile(FileHandle handle, const Path& path);
  /// Wraps bytes in memory so that they can be read like a file.
  InputFile(std::string content, const FileStatus& status) : status_(status), content_(std::move(content)) {}

  const FileHandle& handle() const { return handle_; }
  const FileStatus& status() const { return status_; }
  std::uint32_t permissions() const { return permissions_; }

  /// Fills `buffer` from `offset` and returns the count, which is short only at the end of the file.
  std::size_t read_at(std::uint64_t offset, std::span<char> buffer) const;
  std::string read_at(std::uint64_t offset, std::size_t max_bytes) const;
  /// Passes the first `count` bytes to `consume`, a piece at a time. Throws std::system_error if the file has
  /// shrunk below that.
  void stream(std::uint64_t count, const std::function<void(std::string_view)>& consume) const;

 private:
  FileHandle handle_;
  FileStatus status_;
  std::uint32_t permissions_ = 0;
  std::string content_;
};

/// Creates `path`, for its owner alone, and its missing parents. An existing folder is left as it is. Throws
/// std::system_error.
void create_private_folder(const Path& path);

/// Creates `path` atomically and for its owner alone, unless it exists. Throws std::system_error.
void create_private_file(const Path& path, std::string_view content);

/// Does nothing if the system refuses.
void set_modified_time(const Path& path, std::int64_t milliseconds);

/// A new private folder in the system's temporary folder. The destructor removes it with all its contents.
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
