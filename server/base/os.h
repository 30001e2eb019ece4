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

/// The calls that base/ is written over, which posix/ and windows/ each supply. Only base/ uses them.
///
/// One that fails returns false or nothing, and leaves the cause in `errno`. Every `name` is one name in
/// `folder`, or "." for the folder itself, and is never followed if it is a link. Links in a `path` are.
namespace wi::os {

/// Passing through a folder may need fewer rights than syncing it.
enum class FolderUse : std::uint8_t { PassThrough, Change };
enum class IfTaken : std::uint8_t { Fail, Replace };

FileHandle open_folder(const Path& path, FolderUse use);
/// ENOTDIR or ELOOP for a file or a link.
FileHandle open_folder(const FileHandle& folder, const std::string& name, FolderUse use);
std::optional<std::vector<FolderEntry>> entries_in(const FileHandle& folder);
std::optional<FileStatus> status_in(const FileHandle& folder, const std::string& name);
/// The name as a listing has it. Windows also finds a file in another letter case, and by a short name.
std::optional<std::string> listed_name(const FileHandle& folder, const std::string& name);
std::optional<std::string> link_target(const FileHandle& folder, const std::string& name);

/// For its owner alone.
bool make_private_folder(const Path& path);
bool make_folder(const FileHandle& folder, const std::string& name, Privacy privacy);
bool make_link(const FileHandle& folder, const std::string& name, const std::string& target);
/// EEXIST if the name is taken, and EXDEV for another file system.
bool rename(const FileHandle& folder, const std::string& name, const FileHandle& new_folder,
            const std::string& new_name, IfTaken if_taken);
/// A file or a link.
bool remove(const FileHandle& folder, const std::string& name);
bool remove_empty_folder(const FileHandle& folder, const std::string& name);
bool may_change(const FileHandle& folder);
bool sync_folder(const FileHandle& folder);

/// For reading. Neither blocks, even on a pipe.
FileHandle open_file(const Path& path);
FileHandle open_file(const FileHandle& folder, const std::string& name);
/// A new one is for its owner alone.
FileHandle open_for_appending(const Path& path);
/// For writing. EEXIST if the name is taken.
FileHandle create_file(const FileHandle& folder, const std::string& name, Privacy privacy);

struct OpenFileStatus {
  FileStatus status;
  std::uint32_t permissions = 0;
};

std::optional<OpenFileStatus> status_of(const FileHandle& file);
/// 0 at the end of the file. It fails on a pipe.
std::optional<std::size_t> read_some(const FileHandle& file, std::uint64_t offset, std::span<char> buffer);
std::optional<std::size_t> write_some(const FileHandle& file, std::string_view bytes);
bool sync_file(const FileHandle& file);
/// Both as far as the file system keeps such things.
void set_attributes(const FileHandle& file, std::uint32_t permissions, std::int64_t modified_ns);
void copy_permissions(const FileHandle& from, const FileHandle& to);

/// Ends a detached child, and where the system can tell them, its own children.
bool kill_child(int process);
/// Clears away a child that is left running, once it has ended.
void forget_child(int process);
/// Whether `parent`, which started this process, has died or closed the pipe on our stdout.
bool has_caller_left(std::int64_t parent);

/// Where programs keep their settings and their state, unless XDG's variables say otherwise.
Path default_config_home();
Path default_state_home();

std::optional<std::tm> local_time(std::time_t time);
/// Call it before the date library reads its zones.
void locate_time_zones();

/// As `text.find(piece)`, for a text that is not empty, by the fastest way that the system has.
std::size_t find_bytes(std::string_view text, std::string_view piece);

}  // namespace wi::os
