#pragma once

#include <cstddef>
#include <cstdint>
#include <ctime>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/fs/folder.h"

/// The rest of base/ is written on top of these system calls, and nothing outside base/ uses them. posix/ and
/// windows/ each implement them: files.cpp has the calls on files, folders.cpp those on folders, and host.cpp
/// the others.
///
/// A call that fails returns false, nothing or an invalid handle, and leaves the cause in `errno`. A `name`
/// is one entry of `folder`, or "." for the folder itself, and is never followed if it is a link. Links in a
/// `path` are followed.
namespace wi::os {

/// Passing through a folder may need fewer rights than syncing it.
enum class FolderUse : std::uint8_t { PassThrough, Change };
enum class IfTaken : std::uint8_t { Fail, Replace };

FileHandle open_folder(const Path& path, FolderUse use);
/// Fails with ENOTDIR or ELOOP if `name` is a file or a link.
FileHandle open_folder(const FileHandle& folder, const std::string& name, FolderUse use);
std::optional<std::vector<FolderEntry>> entries_in(const FileHandle& folder);
std::optional<FileStatus> status_in(const FileHandle& folder, const std::string& name);
/// Returns `name` as the folder's listing spells it. Windows also finds a file in another letter case, and by
/// its short name.
std::optional<std::string> listed_name(const FileHandle& folder, const std::string& name);
std::optional<std::string> link_target(const FileHandle& folder, const std::string& name);

/// Makes a folder that only its owner may use.
bool make_private_folder(const Path& path);
bool make_folder(const FileHandle& folder, const std::string& name, Privacy privacy);
bool make_link(const FileHandle& folder, const std::string& name, const std::string& target);
/// Fails with EEXIST if the new name is taken, and with EXDEV if it is on another file system.
bool rename(const FileHandle& folder, const std::string& name, const FileHandle& new_folder,
            const std::string& new_name, IfTaken if_taken);
/// Removes a file or a link.
bool remove(const FileHandle& folder, const std::string& name);
bool remove_empty_folder(const FileHandle& folder, const std::string& name);
bool may_change(const FileHandle& folder);
bool sync_folder(const FileHandle& folder);

/// These two open a file for reading. Neither blocks, even on a pipe.
FileHandle open_file(const Path& path);
FileHandle open_file(const FileHandle& folder, const std::string& name);
/// Creates a missing file, which only its owner may use.
FileHandle open_for_appending(const Path& path);
/// Creates a file for writing. Fails with EEXIST if the name is taken.
FileHandle create_file(const FileHandle& folder, const std::string& name, Privacy privacy);

struct OpenFileStatus {
  FileStatus status;
  std::uint32_t permissions = 0;
};

std::optional<OpenFileStatus> status_of(const FileHandle& file);
/// Returns 0 at the end of the file. Fails on a pipe.
std::optional<std::size_t> read_some(const FileHandle& file, std::uint64_t offset, std::span<char> buffer);
std::optional<std::size_t> write_some(const FileHandle& file, std::string_view bytes);
bool sync_file(const FileHandle& file);
/// Takes an exclusive lock, which lasts until the file is closed. Fails with EWOULDBLOCK if it is held.
bool lock_file(const FileHandle& file);
/// These two set only what the file system can store, and report no failure.
void set_attributes(const FileHandle& file, std::uint32_t permissions, std::int64_t modified_ns);
void copy_permissions(const FileHandle& from, const FileHandle& to);

/// Ends this process with the program that `words` name, which end in a null. It returns only on failure.
void execute(char* const* words);
/// Kills a detached child and, on POSIX, the rest of its process group.
bool kill_child(int process);
/// Reaps a child that was left running, once it has ended.
void reap_child_later(int process);
/// True if `parent`, which started this process, has died or closed the pipe on our stdout.
bool has_caller_left(std::int64_t parent);

/// These two return where programs keep their settings and their state if the XDG variables are unset.
Path default_config_home();
Path default_state_home();

std::optional<std::tm> local_time(std::time_t time);
/// Tells the date library where its time zones are. Call it before the library first reads them.
void locate_time_zones();

/// Works like `text.find(piece)`, using the system's fastest search. `text` must not be empty.
std::size_t find_bytes(std::string_view text, std::string_view piece);

}  // namespace wi::os
