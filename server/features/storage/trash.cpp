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
#include "features/storage/erasure.h"
#include "features/storage/restore_checks.h"
#include "features/storage/transfer.h"
#include "session/ids.h"

namespace wi::storage {
namespace {

/// Throws if a folder is read-only, so that the delete stops before any file has moved.
void require_removable(const SessionFiles& files) {
  for (const StoredItem& item : files.items) {
    if (const std::optional<DirEntryHandle> handle = item.find_handle()) handle->require_writable_folder();
  }
}

void write_new_file(const DirEntryHandle& target, std::string_view text) {
  AtomicFile file(target);
  file.write(text);
  if (!file.commit()) throw name_taken_error(target.path());
}

struct FoundEntries {
  std::vector<const TrashEntry*> sessions;
  std::vector<const ReplacedFiles*> undos;
};

/// Returns the entries with these ids, the latest first. With no ids, it returns every entry. The id of a
/// session that is not in the trash itself stands for its latest undo.
FoundEntries find_entries(const Trash& trash, const std::vector<std::string>& typed_ids) {
  std::set<std::string_view> known;
  std::set<std::string_view> undone_sessions;
  for (const TrashEntry& entry : trash.entries()) known.insert(entry.manifest_entry.id);
  for (const ReplacedFiles& entry : trash.undo_entries()) {
    known.insert(entry.id);
    undone_sessions.insert(entry.session_id);
  }

  std::set<std::string> ids;
  for (const std::string& typed : typed_ids) {
    if (const std::optional<std::string> id = match_id(typed, known)) {
      ids.insert(*id);
    } else if (const std::optional<std::string> session = match_id(typed, undone_sessions)) {
      ids.insert(std::ranges::find(trash.undo_entries(), *session, &ReplacedFiles::session_id)->id);
    } else {
      throw Error(ErrorKind::NotFound, "not-in-trash",
                  fmt::format(R"(Nothing in the trash has the id "{}".)", typed));
    }
  }
  FoundEntries found;
  for (const TrashEntry& entry : trash.entries()) {
    if (typed_ids.empty() || ids.contains(entry.manifest_entry.id)) found.sessions.push_back(&entry);
  }
  for (const ReplacedFiles& entry : trash.undo_entries()) {
    if (typed_ids.empty() || ids.contains(entry.id)) found.undos.push_back(&entry);
  }
  return found;
}

/// Marks superseded logs as stale, so that they are restored after the log that replaced them.
void mark_superseded_logs(SessionFiles& files) {
  std::map<Path, std::vector<FolderEntry>> logs_by_folder;
  for (const StoredItem& item : files.items) {
    if (item.is_log())
      logs_by_folder[item.full_path().parent_path()].push_back(
          {item.full_path().filename(), item.status.kind});
  }
  for (StoredItem& item : files.items) {
    const Path path = item.full_path();
    if (item.is_log() && files.agent_storage->storage_layout().is_superseded(
                             path.filename().native(), logs_by_folder[path.parent_path()]))
      item.category = StorageCategory::Stale;
  }
}

/// After an interrupted delete, an entry can hold the history rows of logs that it does not hold.
SessionKeys keys_with_existing_logs(const SessionFiles& files, const Inventory& inventory) {
  SessionKeys keys = files.keys();
  for (const std::string& id : keys.ids) {
    for (const StoredItem& item : inventory.owned_by(id)) {
      if (item.is_log()) keys.logs.push_back(item.full_path());
    }
  }
  return keys;
}

/// Returns true if the agent now has everything in the entry, which can then be erased. `in_place` gains the
/// entry's files unless it is refused.
bool restore_entry(const TrashEntry& entry, const Inventory& inventory, SessionFiles& restored,
                   std::vector<SessionFiles>& in_place, OperationReport& report, Progress& progress) {
  SessionFiles files = restored.without_contents();
  files.records = entry.manifest_entry.records;
  bool is_all_restored = true;
  for (const auto& [name, status] : entry.contents) {
    if (std::optional<StoredItem> item = entry.agent_storage->admit_stored_name(name, status)) {
      files.items.push_back(std::move(*item));
    } else if (status.kind != FileKind::Folder) {
      report.skipped.push_back(
          {entry.files() / name, "not-a-sessions", "it has no place among the agent's sessions"});
      is_all_restored = false;
    }
  }
  mark_superseded_logs(files);
  files.put_main_log_first();
  if (!check_restorable(files, inventory, report, in_place)) return false;

  for (const StoredItem& item : files.items) {
    const DirEntryHandle source = DirEntryHandle::make(entry.folder, "files/" + item.stored_name());
    const DirEntryHandle target = item.make_handle();
    if (item.is_folder()) {
      target.make_folder();
    } else if (move_file(source, target)) {
      restored.items.push_back(item);
    } else if (!have_same_content(source, target)) {
      report.skipped.push_back(name_taken_problem(target.path(), /*is_same=*/false));
      is_all_restored = false;
    }
    progress.done += item.status.size;
  }
  in_place.push_back(files);
  // The rows' file is missing if the delete was cut off before it had removed any.
  if (const DirEntryHandle rows = DirEntryHandle::make(entry.folder, kHistoryRowsName); rows.status()) {
    const InputFile file = rows.open();
    const std::string text = file.read_at(0, static_cast<std::size_t>(file.status().size));
    is_all_restored =
        restore_history_rows(keys_with_existing_logs(files, inventory), text, restored, report) &&
        is_all_restored;
  }
  return restore_records(files, restored, report) && is_all_restored;
}

OperationReport::Handled contents_of(const TrashEntry& entry) {
  OperationReport::Handled handled{entry.manifest_entry.agent, entry.manifest_entry.id,
                                   entry.manifest_entry.title};
  for (const auto& [name, status] : entry.contents) {
    if (status.kind != FileKind::Folder) handled.files.push_back({entry.files() / name, status.size});
  }
  for (const AgentRecord& record : entry.manifest_entry.records) handled.records.push_back(record.store);
  handled.add_rows(entry.manifest_entry.history_rows);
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
  std::ranges::sort(undo_entries_, std::greater(), &ReplacedFiles::folder);
}

void Trash::read(const std::string& name) {
  const std::optional<DirEntryHandle> file = DirEntryHandle::find(folder_, name + '/' + kManifestName);
  if (!file) return;  // Another process has just erased the entry.
  if (const DirEntryHandle undo = file->sibling(kUndoManifestName); undo.status()) {
    undo_entries_.push_back(ReplacedFiles::read(undo));
    return;
  }
  if (!file->status()) {
    incomplete_entries_.push_back(name);
    return;
  }
  const Manifest manifest = Manifest::parse(file->open().read_at(0, limits::kManifestBytes));
  if (manifest.entries.empty()) return;
  const Manifest::Entry& manifest_entry = manifest.entries.front();
  const AgentStorage* const agent_storage =
      context_.find_agent_storage(manifest_entry.agent, manifest_entry.home);
  if (agent_storage == nullptr ||
      to_valid_utf8(agent_storage->agent()->home().native()) != manifest_entry.home)
    return;

  TrashEntry entry{agent_storage, folder_ / name, manifest.created_at, manifest_entry};
  if (const std::optional<FileStatus> files = file->sibling("files").status()) {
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
    if (entry.manifest_entry.id == id) found.push_back(&entry);
  }
  return found;
}

void Trash::put(const SessionFiles& files) const {
  require_removable(files);
  const std::string name = fmt::format("{}-{}", milliseconds_now(), platform::random_hex(4));
  bool holds_anything = false;
  try {
    const DirEntryHandle manifest = DirEntryHandle::make(folder_, name + '/' + kManifestName);
    write_new_file(manifest, Manifest{milliseconds_now(), {Manifest::Entry::of(files)}}.text());
    // The history rows go first, since they are found by the names of the logs.
    if (!files.history_rows.empty()) {
      files.agent_storage->storage_layout().remove_history_rows(
          files.keys(), [&](const std::vector<AgentRecord>& rows) {
            write_new_file(manifest.sibling(kHistoryRowsName), history_rows_text(rows));
            holds_anything = true;
          });
    }
    for (const StoredItem& item : files.items | std::views::reverse) {
      const std::optional<DirEntryHandle> source = item.find_handle();
      if (!source || !source->status()) continue;
      const DirEntryHandle target = DirEntryHandle::make(folder_, name + "/files/" + item.stored_name());
      if (item.is_folder()) {
        target.make_folder();
        continue;
      }
      if (!move_file(*source, target)) throw name_taken_error(target.path());
      holds_anything = true;
      context_.progress.done += item.status.size;
    }
  } catch (const std::runtime_error&) {
    if (!holds_anything) remove_tree(folder_, name);
    throw;
  }
  remove_emptied_folders(files.items);
  for (const AgentRecord& record : files.records) files.agent_storage->storage_layout().remove_record(record);
}

void Trash::erase(const Path& entry_folder, const char* manifest_name) const {
  const DirEntryHandle manifest = DirEntryHandle::make(entry_folder, manifest_name);
  manifest.remove();
  manifest.sync_folder();
  remove_tree(folder_, entry_folder.filename());
}

void Trash::erase_incomplete_entries() const {
  for (const std::string& name : incomplete_entries_) remove_tree(folder_, name);
}

OperationReport restore_from_trash(const StorageContext& context, const std::vector<std::string>& typed_ids) {
  const FileHandle lock = context.lock();
  const Trash trash(context);
  const FoundEntries found = find_entries(trash, typed_ids);
  const std::vector<const TrashEntry*>& entries = found.sessions;
  std::uint64_t bytes = 0;
  for (const TrashEntry* entry : entries) bytes += entry->disk_usage().bytes;
  const Progress::Job job(context.progress, bytes);

  OperationReport report;
  std::map<const AgentStorage*, Inventory> inventories;
  std::set<std::string_view> seen_ids;
  std::vector<SessionFiles> in_place;
  std::vector<const TrashEntry*> emptied;
  for (const TrashEntry* entry : entries) {
    // A second entry of one session needs a new inventory, which shows the log that was just restored.
    if (!seen_ids.insert(entry->manifest_entry.id).second) inventories.erase(entry->agent_storage);
    const Inventory& inventory =
        inventories.try_emplace(entry->agent_storage, *entry->agent_storage).first->second;
    SessionFiles restored{entry->agent_storage, entry->manifest_entry.id, entry->manifest_entry.title,
                          entry->manifest_entry.subagent_ids};
    report.attempt(restored.id, [&] {
      if (restore_entry(*entry, inventory, restored, in_place, report, context.progress))
        emptied.push_back(entry);
    });
    report.add(restored);
  }
  finish_restore(context, in_place, report);
  for (const TrashEntry* entry : emptied)
    report.attempt(entry->manifest_entry.id, [&] { trash.erase(*entry); });
  for (const ReplacedFiles* entry : found.undos) {
    report.attempt(entry->id, [&] {
      report.handled.push_back(restore_replaced_files(*entry));
      trash.erase(*entry);
    });
  }
  return report;
}

OperationReport empty_trash(const StorageContext& context, const std::vector<std::string>& typed_ids,
                            const Confirmation& confirmation) {
  const FileHandle lock = confirmation.is_forced ? context.lock() : FileHandle();
  const Trash trash(context);
  const FoundEntries found = find_entries(trash, typed_ids);
  const std::vector<const TrashEntry*>& entries = found.sessions;
  OperationReport report{.is_preview = true, .warnings = trash.warnings()};
  for (const TrashEntry* entry : entries) report.handled.push_back(contents_of(*entry));
  for (const ReplacedFiles* entry : found.undos) report.handled.push_back(entry->contents());
  if (!confirmation.allows(report)) return report;

  const Progress::Job job(context.progress, report.disk_usage().bytes);
  report.end_preview();
  TextErasure erasure(context, trash, entries);
  report.attempt("the trash", [&] { trash.erase_incomplete_entries(); });
  for (const TrashEntry* entry : entries) {
    if (report.attempt(entry->manifest_entry.id, [&] { trash.erase(*entry); }))
      report.handled.push_back(contents_of(*entry));
    context.progress.done += entry->disk_usage().bytes;
  }
  for (const ReplacedFiles* entry : found.undos) {
    OperationReport::Handled contents = entry->contents();
    if (report.attempt(entry->id, [&] { trash.erase(*entry); }))
      report.handled.push_back(std::move(contents));
  }
  erasure.finish(report);
  return report;
}

}  // namespace wi::storage
