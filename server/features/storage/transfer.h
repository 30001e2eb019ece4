#pragma once

#include <optional>
#include <span>
#include <string>
#include <system_error>
#include <vector>

#include "base/fs/dir_entry_handle.h"
#include "base/process/threads.h"
#include "features/storage/report.h"

/// These functions move and copy files so that a whole copy exists at every moment. They follow no links,
/// replace nothing, and throw std::system_error.
namespace wi::storage {

std::system_error name_taken_error(const Path& path);

/// Moves a file or a link. Returns false if `to` exists. Across file systems, the source is removed only once
/// its copy is on disk.
bool move_file(const DirEntryHandle& from, const DirEntryHandle& to);

bool have_same_content(const DirEntryHandle& one, const DirEntryHandle& other);

/// Copies a folder, which appears whole or not at all, and returns the new files. Returns nothing if `to`
/// exists or `from` is not a folder. Either case is reported as skipped, and so are links and special files
/// inside the folder.
std::optional<std::vector<OperationReport::File>> copy_folder(const DirEntryHandle& from,
                                                              const DirEntryHandle& to,
                                                              OperationReport& report, Progress& progress);

/// Removes a file, or a folder with everything in it. It is not an error if it is already gone.
void remove_tree(const Path& root, const std::string& relative);

/// Removes the folders among `items` that are now empty.
void remove_emptied_folders(std::span<const StoredItem> items);

/// Copies each folder that is directly in `source` into `target`, unless its name is taken there. The source
/// is not changed. Throws `bad-folder`.
OperationReport migrate_artifacts(const Path& source, const Path& target, Progress& progress);

}  // namespace wi::storage
