#include "features/storage/transfer.h"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>
#include <system_error>

#include "base/fs/atomic_write.h"

namespace wi::storage {
namespace {

/// Returns false if `to` exists. An empty file is not opened, because it may be an agent's lock.
bool copy_file(const DirEntryHandle& from, const FileStatus& status, const DirEntryHandle& to) {
  constexpr std::uint32_t kOwnerOnly = 0600;
  AtomicFile copy(to);
  if (status.size == 0) {
    copy.set_attributes(kOwnerOnly, status.modified_ns);
  } else {
    const InputFile source = from.open();
    source.stream(source.status().size, [&](std::string_view bytes) { copy.write(bytes); });
    copy.set_attributes(source.permissions(), status.modified_ns);
  }
  if (from.status() != status)
    throw std::system_error(std::make_error_code(std::errc::device_or_resource_busy),
                            from.path().string() + ", which changed while it was copied");
  return copy.commit();
}

/// Copies the contents of `from` into `temporary`. Returns the paths that the files will have once that
/// folder is renamed to `to`.
std::vector<OperationReport::File> copy_contents(const DirEntryHandle& from, const DirEntryHandle& temporary,
                                                 const DirEntryHandle& to, OperationReport& report,
                                                 Progress& progress) {
  std::vector<OperationReport::File> copied;
  for (const auto& [path, status] : list_tree(from.path())) {
    const DirEntryHandle target = DirEntryHandle::make(temporary.path(), path);
    if (status.kind == FileKind::Folder) {
      target.make_folder();
    } else if (status.kind != FileKind::Regular) {
      report.skipped.push_back({from.path() / path, "not-a-file", "it is a link or a special file"});
    } else if (const std::optional<DirEntryHandle> source = DirEntryHandle::find(from.path(), path);
               source && copy_file(*source, status, target)) {
      copied.push_back({to.path() / path, status.size});
      progress.done += status.size;
    }
  }
  return copied;
}

bool is_inside(const Path& path, const FileId& folder) {
  for (Path above = resolved_path(path); above.has_relative_path(); above = above.parent_path()) {
    if (id_of(above) == folder) return true;
  }
  return false;
}

}  // namespace

std::system_error name_taken_error(const Path& path) {
  return {std::make_error_code(std::errc::file_exists), path};
}

bool move_file(const DirEntryHandle& from, const DirEntryHandle& to) {
  const DirEntryHandle::RenameResult renaming = from.rename_to(to);
  if (renaming != DirEntryHandle::RenameResult::OtherDevice)
    return renaming == DirEntryHandle::RenameResult::Done;
  if (to.status()) return false;

  const FileStatus status = from.status().value_or(FileStatus{});
  if (status.kind == FileKind::Link) {
    to.make_link(from.link_target());
    to.sync_folder();
  } else if (!copy_file(from, status, to)) {
    return false;
  }
  from.remove();
  return true;
}

bool have_same_content(const DirEntryHandle& one, const DirEntryHandle& other) {
  const FileStatus first = one.status().value_or(FileStatus{});
  const FileStatus second = other.status().value_or(FileStatus{});
  if (first.kind != second.kind || first.size != second.size) return false;
  if (first.kind == FileKind::Link) return one.link_target() == other.link_target();
  if (first.kind != FileKind::Regular) return false;
  if (first.size == 0) return true;

  const InputFile other_file = other.open();
  bool is_same = true;
  std::uint64_t offset = 0;
  one.open().stream(first.size, [&](std::string_view bytes) {
    is_same = is_same && other_file.read_at(offset, bytes.size()) == bytes;
    offset += bytes.size();
  });
  return is_same;
}

std::optional<std::vector<OperationReport::File>> copy_folder(const DirEntryHandle& from,
                                                              const DirEntryHandle& to,
                                                              OperationReport& report, Progress& progress) {
  const bool is_folder = from.status().value_or(FileStatus{}).kind == FileKind::Folder;
  if (!is_folder || to.status()) {
    report.skipped.push_back(
        is_folder ? OperationReport::Problem{to.path(), "already-there", std::string(kAlreadyThere)}
                  : OperationReport::Problem{from.path(), "not-a-folder", "it is not a folder"});
    return std::nullopt;
  }

  const DirEntryHandle temporary = to.sibling(temporary_name(to.path().filename().native()));
  const auto remove_temporary = [&] {
    remove_tree(temporary.path().parent_path(), temporary.path().filename());
  };
  remove_temporary();
  temporary.make_folder();

  std::vector<OperationReport::File> copied;
  try {
    copied = copy_contents(from, temporary, to, report, progress);
    if (temporary.rename_to(to) != DirEntryHandle::RenameResult::Done) throw name_taken_error(to.path());
  } catch (const std::system_error&) {
    remove_temporary();  // The partial copy may be what filled the disk.
    throw;
  }
  to.sync_folder();
  return copied;
}

void remove_tree(const Path& root, const std::string& relative) {
  const std::optional<DirEntryHandle> top = DirEntryHandle::find(root, relative);
  const std::optional<FileStatus> status = top ? top->status() : std::nullopt;
  if (!status) return;
  if (status->kind != FileKind::Folder) return top->remove();

  const std::vector<TreeEntry> entries = list_tree(top->path());
  for (const TreeEntry& entry : entries | std::views::reverse) {
    const std::optional<DirEntryHandle> handle = DirEntryHandle::find(root, relative + '/' + entry.path);
    if (!handle) continue;
    if (entry.status.kind == FileKind::Folder) {
      handle->remove_folder_if_empty();
    } else {
      handle->remove();
    }
  }
  top->remove_folder_if_empty();
}

void remove_emptied_folders(std::span<const StoredItem> items) {
  std::vector<const StoredItem*> folders;
  for (const StoredItem& item : items) {
    if (item.is_folder()) folders.push_back(&item);
  }
  std::ranges::sort(folders, std::greater(), &StoredItem::path);
  for (const StoredItem* folder : folders) {
    if (const std::optional<DirEntryHandle> handle = folder->find_handle()) handle->remove_folder_if_empty();
  }
}

OperationReport migrate_artifacts(const Path& source, const Path& target, Progress& progress) {
  const std::optional<Folder> folder = Folder::open(source);
  std::optional<std::vector<FolderEntry>> entries = folder ? folder->entries() : std::nullopt;
  if (!entries)
    throw Error(ErrorKind::NotFound, "bad-folder",
                fmt::format("{} is not a folder that can be listed.", source.string()));
  if (is_inside(target, id_of(source))) {
    throw Error(
        ErrorKind::BadInput, "bad-folder",
        fmt::format("{} is within {}, so it would be copied into itself.", target.string(), source.string()));
  }

  OperationReport report;
  const Progress::Job job(progress, measure_tree(source).bytes);
  std::ranges::sort(*entries, {}, &FolderEntry::name);
  for (const FolderEntry& entry : *entries) {
    report.attempt(source / entry.name, [&] {
      auto files = copy_folder(DirEntryHandle::make(source, entry.name),
                               DirEntryHandle::make(target, entry.name), report, progress);
      if (files) report.handled.push_back({.id = entry.name, .files = std::move(*files)});
    });
  }
  return report;
}

}  // namespace wi::storage
