#pragma once

#include <string>
#include <vector>

#include "features/storage/agent_storage.h"
#include "features/storage/manifest.h"
#include "features/storage/report.h"

namespace wi::storage {

/// What one delete or clean-up put into the trash for one session.
struct TrashEntry {
  const AgentStorage* site = nullptr;
  Path folder;
  Time deleted_at = 0;
  Manifest::Entry about;
  std::vector<TreeEntry> contents;  ///< By `StoredItem::stored_name`.

  Path files() const { return folder / "files"; }
  DiskUsage disk_usage() const;
};

/// `<state>/trash/<entry>/`, with a manifest and the files. The manifest comes first and goes first, so an
/// entry without one is only ever a remnant. Hold the household's lock to change anything.
class Trash {
 public:
  /// Reads the entries that are from these agents' homes.
  explicit Trash(const StorageContext& context);

  const Path& folder() const { return folder_; }
  /// The latest first.
  const std::vector<TrashEntry>& entries() const { return entries_; }
  std::vector<const TrashEntry*> entries_of(const std::string& id) const;
  /// For entries that cannot be read. They are never erased.
  const std::vector<Warning>& warnings() const { return warnings_; }

  /// Throws if it cannot finish. Each file is then in its place or in the trash, and the main log goes last.
  void put(const SessionFiles& parcel) const;
  void erase(const TrashEntry& entry) const;
  void erase_remnants() const;

 private:
  void read(const std::string& name);

  const StorageContext& context_;
  Path folder_;
  std::vector<TrashEntry> entries_;
  std::vector<std::string> remnants_;
  std::vector<Warning> warnings_;
};

/// Puts back all that is in the trash under these ids. What cannot go back stays there. Throws `not-in-trash`
/// and `ambiguous-id`.
OperationReport restore_from_trash(const StorageContext& context, const std::vector<std::string>& typed_ids);

/// With no ids, all of it.
OperationReport empty_trash(const StorageContext& context, const std::vector<std::string>& typed_ids,
                            const Consent& consent);

}  // namespace wi::storage
