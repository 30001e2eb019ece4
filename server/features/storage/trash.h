#pragma once

#include <string>
#include <vector>

#include "features/storage/agent_storage.h"
#include "features/storage/manifest.h"
#include "features/storage/replaced_files.h"
#include "features/storage/report.h"

namespace wi::storage {

/// What one delete or clean-up put into the trash for one session.
struct TrashEntry {
  const AgentStorage* agent_storage = nullptr;
  Path folder;
  Time deleted_at = 0;
  Manifest::Entry manifest_entry;
  std::vector<TreeEntry> contents;  ///< Each path is a `StoredItem::stored_name`.

  Path files() const { return folder / "files"; }
  DiskUsage disk_usage() const;
};

/// Each entry of the trash is a folder `<state>/trash/<entry>/` with a manifest and the deleted files. The
/// manifest is written first and erased first, so a folder without one is left from an interrupted operation
/// and holds nothing to restore. Hold `StorageContext::lock` to change anything.
class Trash {
 public:
  /// Reads the entries that came from the homes of the context's agents, and ignores the others.
  explicit Trash(const StorageContext& context);

  const Path& folder() const { return folder_; }
  /// Returns the entries, the latest first.
  const std::vector<TrashEntry>& entries() const { return entries_; }
  std::vector<const TrashEntry*> entries_of(const std::string& id) const;
  /// Returns the entries that undos made, the latest first.
  const std::vector<ReplacedFiles>& undo_entries() const { return undo_entries_; }
  /// Returns a warning for each entry that cannot be read. Such entries are never erased.
  const std::vector<Warning>& warnings() const { return warnings_; }

  /// Moves `files` into a new entry: the history rows first, then the files with the main log last, and then
  /// the records. Throws if it cannot finish; each file and row is then in its place or in the trash.
  void put(const SessionFiles& files) const;
  void erase(const TrashEntry& entry) const { erase(entry.folder, kManifestName); }
  void erase(const ReplacedFiles& entry) const { erase(entry.folder, kUndoManifestName); }
  /// Erases the folders that have no manifest.
  void erase_incomplete_entries() const;

 private:
  void read(const std::string& name);
  void erase(const Path& entry_folder, const char* manifest_name) const;

  const StorageContext& context_;
  Path folder_;
  std::vector<TrashEntry> entries_;
  std::vector<ReplacedFiles> undo_entries_;
  std::vector<std::string> incomplete_entries_;
  std::vector<Warning> warnings_;
};

/// Restores everything that the trash holds under these ids. What cannot be restored stays in the trash.
/// Throws `not-in-trash` and `ambiguous-id`.
OperationReport restore_from_trash(const StorageContext& context, const std::vector<std::string>& typed_ids);

/// Permanently erases the entries with these ids, or every entry if there are no ids. It also erases their
/// sessions' text from the rest of the state folder.
OperationReport empty_trash(const StorageContext& context, const std::vector<std::string>& typed_ids,
                            const Confirmation& confirmation);

}  // namespace wi::storage
