#pragma once

#include <string>
#include <system_error>

#include "base/parallel.h"
#include "base/spot.h"
#include "housekeeping/report.h"

/// Moving and copying so that at every moment a whole copy exists. It follows no link, replaces nothing, and
/// throws std::system_error.
namespace wi::housekeeping {

std::system_error name_taken(const Path& path);

/// A file or a link. False if the name is taken. To another file system, the source goes only once its copy
/// is on disk.
bool move_file(const Spot& from, const Spot& to);

bool have_same_content(const Spot& one, const Spot& other);

/// The copy appears whole or not at all. Returns the files that were made, or is empty if `to` is taken or
/// `from` is no folder. That is reported as skipped, and so are the links and special files within it.
std::optional<std::vector<Report::File>> copy_folder(const Spot& from, const Spot& to, Report& report,
                                                     Progress& progress);

/// A folder with all that is in it. It may be gone already.
void remove_tree(const Path& root, const std::string& relative);

/// Those of `items` that are folders, if they are empty by now.
void remove_emptied_folders(std::span<const Item> items);

}  // namespace wi::housekeeping
