#include "features/storage/trash.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <ranges>
#include <set>
#include <system_error>

#include "base/calendar.h"
#include "base/fs/atomic_write.h"
#include "base/limits.h"
#include "base/process/platform.h"
#include "base/text/text.h"
#include "features/storage/restore_checks.h"
#include "features/storage/transfer.h"
#include "session/ids.h"

namespace wi::storage {
namespace {

/// So that a read-only folder stops it before anything has moved.
void require_removable(const SessionFiles& parcel) {
  for (const StoredItem& item : parcel.items) {
    if (const std::optional<DirEntryHandle> spot = item.find_handle()) spot->require_writable_folder();
  }
}

void write_manifest(const DirEntryHandle& target, const SessionFiles& parcel) {
  AtomicFile file(target);
  file.write(Manifest{milliseconds_now(), {Manifest::Entry::of(parcel)}}.text());
  if (!file.commit()) throw name_taken(target.path());
}

/// The latest first.
std::vector<const TrashEntry*> find_entries(const Trash& trash, const std::vector<std::string>& typed_ids) {
  std::set<std::string_view> known;
  for (const TrashEntry& entry : trash.entries()) known.insert(entry.about.id);

  std::set<std::string> ids;
  for (const std::string& typed : typed_ids) {
    const std::optional<std::string> id = match_id(typed, known);
    if (!id)
      throw Error(ErrorKind::NotFound, "not-in-trash",
                  fmt::format(R"(Nothing in the trash has the id "{}".)", typed));
    ids.insert(*id);
  }
  std::vector<const TrashEntry*> entries;
  for (const TrashEntry& entry : trash.entries()) {
    if (typed_ids.empty() || ids.contains(entry.about.id)) entries.push_back(&entry);
  }
  return entries;
}

/// So that an older generation comes back after the log that took its place.
void mark_superseded_logs(SessionFiles& parcel) {
  std::map<Path, std::vector<FolderEntry>> logs_by_folder;
  for (const StoredItem& item : parcel.items) {
    if (item.is_log())
      logs_by_folder[item.full_path().parent_path()].push_back(
          {item.full_path().filename(), item.status.kind});
  }
  for (StoredItem& item : parcel.items) {
    const Path path = item.full_path();
    if (item.is_log() && parcel.site->storage_layout().is_superseded(path.filename().native(),
                                                                     logs_by_folder[path.parent_path()]))
      item.category = StorageCategory::Stale;
  }
}

/// Returns whether the entry now holds nothing that the agent lacks.
bool bring_back(const TrashEntry& entry, const Inventory& inventory, SessionFiles& arrived,
                OperationReport& report, Progress& progress) {
  SessionFiles parcel = arrived.emptied();
  parcel.records = entry.about.records;
  bool is_all_back = true;
  for (const auto& [name, status] : entry.contents) {
    if (std::optional<StoredItem> item = entry.site->admit(name, status)) {
      parcel.items.push_back(std::move(*item));
    } else if (status.kind != FileKind::Folder) {
      report.skipped.push_back(
          {entry.files() / name, "not-a-sessions", "it has no place among the agent's sessions"});
      is_all_back = false;
    }
  }
  mark_superseded_logs(parcel);
  parcel.put_main_log_first();
  if (!may_come_home(parcel, inventory, report)) return false;

  for (const StoredItem& item : parcel.items) {
    const DirEntryHandle source = DirEntryHandle::make(entry.folder, "files/" + item.stored_name());
    const DirEntryHandle target = item.make_handle();
    if (item.is_folder()) {
      target.make_folder();
    } else if (move_file(source, target)) {
      arrived.items.push_back(item);
    } else if (!have_same_content(source, target)) {
      report.skipped.push_back(name_is_taken(target.path(), /*is_same=*/false));
      is_all_back = false;
    }
    progress.done += item.status.size;
  }
  return put_records_back(parcel, arrived, report) && is_all_back;
}

OperationReport::Handled contents_of(const TrashEntry& entry) {
  OperationReport::Handled handled{entry.about.agent, entry.about.id, entry.about.title};
  for (const auto& [name, status] : entry.contents) {
    if (status.kind != FileKind::Folder) handled.files.push_back({entry.files() / name, status.size});
  }
  for (const AgentRecord& record : entry.about.records) handled.records.push_back(record.store);
  return handled;
}

}  // namespace

DiskUsage TrashEntry::disk_usage() const {
  DiskUsage disk_usage;
  for (const TreeEntry& each : contents) disk_usage += DiskUsage::of(each.status);
  return disk_usage;
}

Trash::Trash(const StorageContext& context) : context_(context), folder_(context.state_folder / "trash") {
  for (const FolderEntry& entry : wi::entries_of(folder_)) {
    if (entry.kind != FileKind::Folder) continue;
    const auto warn = [&](const char* reason) {
      warnings_.push_back(
          {"bad-trash-entry", fmt::format("{} is left alone: {}.", (folder_ / entry.name).string(), reason)});
    };
    try {
      read(entry.name);
    } catch (const std::system_error& error) {
      warn(error.what());
    } catch (const Error& error) {
      warn(error.what());
    }
  }
  std::ranges::sort(entries_, std::greater(),
                    [](const TrashEntry& entry) { return std::tie(entry.deleted_at, entry.folder); });
}

void Trash::read(const std::string& name) {
  const std::optional<DirEntryHandle> file = DirEntryHandle::find(folder_, name + '/' + kManifestName);
  if (!file) return;  // it has just been emptied
  if (!file->status()) {
    remnants_.push_back(name);
    return;
  }
  const Manifest manifest = Manifest::parse(file->open().read_at(0, limits::kManifestBytes));
  if (manifest.entries.empty()) return;
  const Manifest::Entry& about = manifest.entries.front();
  const AgentStorage* const site = context_.site_named(about.agent);
  if (site == nullptr || to_valid_utf8(site->agent()->home().native()) != about.home) return;

  TrashEntry entry{site, folder_ / name, manifest.created_at, about};
  if (const std::optional<FileStatus> files = file->beside("files").status()) {
    if (files->kind != FileKind::Folder)
      throw std::system_error(std::make_error_code(std::errc::not_a_directory), entry.files());
    entry.contents = list_tree(entry.files());
  }
  std::erase_if(entry.contents,
                [](const TreeEntry& each) { return is_temporary_name(Path(each.path).filename().native()); });
  entries_.push_back(std::move(entry));
}

std::vector<const TrashEntry*> Trash::entries_of(const std::string& id) const {
  std::vector<const TrashEntry*> found;
  for (const TrashEntry& entry : entries_) {
    if (entry.about.id == id) found.push_back(&entry);
  }
  return found;
}

void Trash::put(const SessionFiles& parcel) const {
  require_removable(parcel);
  const std::string name = fmt::format("{}-{}", milliseconds_now(), platform::random_hex(4));
  bool holds_anything = false;
  try {
    write_manifest(DirEntryHandle::make(folder_, name + '/' + kManifestName), parcel);
    for (const StoredItem& item : parcel.items | std::views::reverse) {
      const std::optional<DirEntryHandle> source = item.find_handle();
      if (!source || !source->status()) continue;
      const DirEntryHandle target = DirEntryHandle::make(folder_, name + "/files/" + item.stored_name());
      if (item.is_folder()) {
        target.make_folder();
        continue;
      }
      if (!move_file(*source, target)) throw name_taken(target.path());
      holds_anything = true;
      context_.progress.done += item.status.size;
    }
  } catch (const std::system_error&) {
    if (!holds_anything) remove_tree(folder_, name);
    throw;
  }
  remove_emptied_folders(parcel.items);
  for (const AgentRecord& record : parcel.records) parcel.site->storage_layout().remove_record(record);
}

void Trash::erase(const TrashEntry& entry) const {
  const DirEntryHandle manifest = DirEntryHandle::make(entry.folder, kManifestName);
  manifest.remove();
  manifest.sync_folder();
  remove_tree(folder_, entry.folder.filename());
}

void Trash::erase_remnants() const {
  for (const std::string& name : remnants_) remove_tree(folder_, name);
}

OperationReport restore_from_trash(const StorageContext& context, const std::vector<std::string>& typed_ids) {
  const FileHandle lock = context.lock();
  const Trash trash(context);
  const std::vector<const TrashEntry*> entries = find_entries(trash, typed_ids);
  std::uint64_t bytes = 0;
  for (const TrashEntry* entry : entries) bytes += entry->disk_usage().bytes;
  const Progress::Job job(context.progress, bytes);

  OperationReport report;
  std::map<const AgentStorage*, Inventory> inventories;
  std::set<std::string_view> begun;
  for (const TrashEntry* entry : entries) {
    // A session that was deleted twice must meet the log that has just come back.
    if (!begun.insert(entry->about.id).second) inventories.erase(entry->site);
    const Inventory& inventory = inventories.try_emplace(entry->site, *entry->site).first->second;
    SessionFiles arrived{entry->site, entry->about.id, entry->about.title, entry->about.subagent_ids};
    report.attempt(arrived.id, [&] {
      if (bring_back(*entry, inventory, arrived, report, context.progress)) trash.erase(*entry);
    });
    report.add(arrived);
  }
  return report;
}

OperationReport empty_trash(const StorageContext& context, const std::vector<std::string>& typed_ids,
                            const Consent& consent) {
  const FileHandle lock = consent.is_forced ? context.lock() : FileHandle();
  const Trash trash(context);
  const std::vector<const TrashEntry*> entries = find_entries(trash, typed_ids);
  OperationReport report{.is_preview = true, .warnings = trash.warnings()};
  for (const TrashEntry* entry : entries) report.handled.push_back(contents_of(*entry));
  if (!consent.allows(report)) return report;

  const Progress::Job job(context.progress, report.disk_usage().bytes);
  report.begin();
  report.attempt("the trash", [&] { trash.erase_remnants(); });
  for (const TrashEntry* entry : entries) {
    if (report.attempt(entry->about.id, [&] { trash.erase(*entry); }))
      report.handled.push_back(contents_of(*entry));
    context.progress.done += entry->disk_usage().bytes;
  }
  return report;
}

}  // namespace wi::storage
