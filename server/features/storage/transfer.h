#pragma once

#include <string>
#include <system_error>

#include "base/fs/dir_entry_handle.h"
#include "base/process/threads.h"
#include "features/storage/report.h"

namespace wi::storage {

/// Moving and copying so that at every moment a whole copy exists. It follows no link, replaces nothing, and
/// throws std::system_error.

std::system_error name_taken(const Path& path);

/// A file or a link. False if the name is taken. To another file system, the source goes only once its copy
/// is on disk.
bool move_file(const DirEntryHandle& from, const DirEntryHandle& to);

bool have_same_content(const DirEntryHandle& one, const DirEntryHandle& other);

/// The copy appears whole or not at all. Returns the files that were made, or is empty if `to` is taken or
/// `from` is no folder. That is reported as skipped, and so are the links and special files within it.
std::optional<std::vector<OperationReport::File>> copy_folder(const DirEntryHandle& from,
                                                              const DirEntryHandle& to,
                                                              OperationReport& report, Progress& progress);

/// A folder with all that is in it. It may be gone already.
void remove_tree(const Path& root, const std::string& relative);

/// Those of `items` that are folders, if they are empty by now.
void remove_emptied_folders(std::span<const StoredItem> items);

/// Copies each folder that is directly in `source` into `target`, unless that has one of its name. The source
/// stays. Throws `bad-folder`.
OperationReport migrate_artifacts(const Path& source, const Path& target, Progress& progress);

}  // namespace wi::storage
