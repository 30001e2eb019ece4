#include "housekeeping/migration.h"

#include <fmt/format.h>

#include <algorithm>

#include "housekeeping/transfer.h"

namespace wi::housekeeping {
namespace {

bool lies_in(const Path& path, const FileId& folder) {
  for (Path above = resolved_path(path); above.has_relative_path(); above = above.parent_path()) {
    if (id_of(above) == folder) return true;
  }
  return false;
}

}  // namespace

Report migrate_artifacts(const Path& source, const Path& target, Progress& progress) {
  const std::optional<Folder> folder = Folder::open(source);
  std::optional<std::vector<FolderEntry>> entries = folder ? folder->entries() : std::nullopt;
  if (!entries)
    throw Error(Fault::NotFound, "bad-folder",
                fmt::format("{} is not a folder that can be listed.", source.string()));
  if (lies_in(target, id_of(source))) {
    throw Error(
        Fault::BadInput, "bad-folder",
        fmt::format("{} is within {}, so it would be copied into itself.", target.string(), source.string()));
  }

  Report report;
  const Progress::Job job(progress, measure_tree(source).bytes);
  std::ranges::sort(*entries, {}, &FolderEntry::name);
  for (const FolderEntry& entry : *entries) {
    report.attempt(source / entry.name, [&] {
      auto files =
          copy_folder(Spot::make(source, entry.name), Spot::make(target, entry.name), report, progress);
      if (files) report.handled.push_back({.id = entry.name, .files = std::move(*files)});
    });
  }
  return report;
}

}  // namespace wi::housekeeping
