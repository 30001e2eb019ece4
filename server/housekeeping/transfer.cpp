#include "housekeeping/transfer.h"

#include <ranges>
#include <system_error>

#include "base/new_file.h"

namespace wi::housekeeping {
namespace {

/// An empty file may be an agent's lock, and is not even opened.
bool copy_file(const Spot& from, const FileStatus& status, const Spot& to) {
  constexpr std::uint32_t kForOwner = 0600;
  NewFile copy(to);
  if (status.size == 0) {
    copy.set_attributes(kForOwner, status.modified_ns);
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

/// Returns the files as they will be called once `draft` has become `to`.
std::vector<Report::File> fill_draft(const Spot& from, const Spot& draft, const Spot& to, Report& report,
                                     Progress& progress) {
  std::vector<Report::File> made;
  for (const auto& [path, status] : list_tree(from.path())) {
    const Spot target = Spot::make(draft.path(), path);
    if (status.kind == FileKind::Folder) {
      target.make_folder();
    } else if (status.kind != FileKind::Regular) {
      report.skipped.push_back({from.path() / path, "not-a-file", "it is a link or a special file"});
    } else if (const std::optional<Spot> source = Spot::find(from.path(), path);
               source && copy_file(*source, status, target)) {
      made.push_back({to.path() / path, status.size});
      progress.done += status.size;
    }
  }
  return made;
}

}  // namespace

std::system_error name_taken(const Path& path) {
  return {std::make_error_code(std::errc::file_exists), path};
}

bool move_file(const Spot& from, const Spot& to) {
  const Spot::Renaming renaming = from.rename_to(to);
  if (renaming != Spot::Renaming::OtherDevice) return renaming == Spot::Renaming::Done;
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

bool have_same_content(const Spot& one, const Spot& other) {
  const FileStatus first = one.status().value_or(FileStatus{});
  const FileStatus second = other.status().value_or(FileStatus{});
  if (first.kind != second.kind || first.size != second.size) return false;
  if (first.kind == FileKind::Link) return one.link_target() == other.link_target();
  if (first.kind != FileKind::Regular) return false;
  if (first.size == 0) return true;

  const InputFile theirs = other.open();
  bool is_same = true;
  std::uint64_t offset = 0;
  one.open().stream(first.size, [&](std::string_view bytes) {
    is_same = is_same && theirs.read_at(offset, bytes.size()) == bytes;
    offset += bytes.size();
  });
  return is_same;
}

std::optional<std::vector<Report::File>> copy_folder(const Spot& from, const Spot& to, Report& report,
                                                     Progress& progress) {
  const bool is_folder = from.status().value_or(FileStatus{}).kind == FileKind::Folder;
  if (!is_folder || to.status()) {
    report.skipped.push_back(is_folder
                                 ? Report::Remark{to.path(), "already-there", std::string(kAlreadyThere)}
                                 : Report::Remark{from.path(), "not-a-folder", "it is not a folder"});
    return std::nullopt;
  }

  const Spot draft = to.beside(draft_name(to.path().filename().native()));
  const auto remove_draft = [&] { remove_tree(draft.path().parent_path(), draft.path().filename()); };
  remove_draft();
  draft.make_folder();

  std::vector<Report::File> made;
  try {
    made = fill_draft(from, draft, to, report, progress);
    if (draft.rename_to(to) != Spot::Renaming::Done) throw name_taken(to.path());
  } catch (const std::system_error&) {
    remove_draft();  // it may be what has filled the disk
    throw;
  }
  to.sync_folder();
  return made;
}

void remove_tree(const Path& root, const std::string& relative) {
  const std::optional<Spot> top = Spot::find(root, relative);
  const std::optional<FileStatus> status = top ? top->status() : std::nullopt;
  if (!status) return;
  if (status->kind != FileKind::Folder) return top->remove();

  const std::vector<TreeEntry> entries = list_tree(top->path());
  for (const TreeEntry& entry : entries | std::views::reverse) {
    const std::optional<Spot> spot = Spot::find(root, relative + '/' + entry.path);
    if (!spot) continue;
    if (entry.status.kind == FileKind::Folder) {
      spot->remove_folder_if_empty();
    } else {
      spot->remove();
    }
  }
  top->remove_folder_if_empty();
}

void remove_emptied_folders(std::span<const Item> items) {
  std::vector<const Item*> folders;
  for (const Item& item : items) {
    if (item.is_folder()) folders.push_back(&item);
  }
  std::ranges::sort(folders, std::greater(), &Item::path);
  for (const Item* folder : folders) {
    if (const std::optional<Spot> spot = folder->find_spot()) spot->remove_folder_if_empty();
  }
}

}  // namespace wi::housekeeping
