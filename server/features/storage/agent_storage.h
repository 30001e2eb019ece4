#pragma once

#include <list>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "agents/agent.h"
#include "agents/storage_layout.h"
#include "app/service.h"
#include "base/fs/dir_entry_handle.h"
#include "base/process/threads.h"
#include "history/history.h"

namespace wi::storage {

/// What the storage rules say about one path.
struct Classification {
  StorageCategory category = StorageCategory::Other;
  FileRole role = FileRole::None;
  std::string owner;            ///< The text that matched `{id}`. It is empty if no session owns the path.
  bool is_exact_match = false;  ///< True if the rule names the path itself, not a folder above it.
};

/// Classifies paths by the rules of one storage root.
class Classifier {
 public:
  explicit Classifier(const std::vector<StorageRule>& rules);

  Classification classify(std::string_view path, FileKind kind) const;
  /// True if a session's files or attachments could lie beneath `folder`.
  bool may_hold_session_files(std::string_view folder) const;

 private:
  struct Pattern {
    StorageRule rule;
    std::vector<std::string> levels;  ///< The pattern, split at its slashes.
    std::vector<std::string> globs;   ///< The levels, with a wildcard in place of `{id}`.
  };

  std::vector<Pattern> patterns_;  // The shortest pattern comes first, so that a longer one overrides it.
};

/// A file, link or folder in one of an agent's storage roots.
struct StoredItem {
  const StorageRoot* root = nullptr;
  std::string path;  ///< The path is relative to the root.
  FileStatus status;
  StorageCategory category = StorageCategory::Other;
  FileRole role = FileRole::None;
  std::string owner;  ///< The id of the session that owns it, or empty if none does.

  Path full_path() const { return root->path / path; }
  std::optional<DirEntryHandle> find_handle() const { return DirEntryHandle::find(root->path, path); }
  DirEntryHandle make_handle() const { return DirEntryHandle::make(root->path, path); }
  /// Returns "<root>/<path>", which is its name in the trash and in backups.
  std::string stored_name() const { return root->name + '/' + path; }
  bool is_folder() const { return status.kind == FileKind::Folder; }
  bool is_log() const { return role == FileRole::Log && category == StorageCategory::Sessions; }
};

/// One agent's storage roots, with the rules that classify their paths. Each `StoredItem` points into this
/// object, so it cannot be copied or moved.
class AgentStorage {
 public:
  explicit AgentStorage(std::shared_ptr<const Agent> agent);
  AgentStorage(const AgentStorage&) = delete;
  AgentStorage& operator=(const AgentStorage&) = delete;

  const std::shared_ptr<const Agent>& agent() const { return agent_; }
  std::string name() const { return std::string(agent_->name()); }
  const StorageLayout& storage_layout() const { return *storage_layout_; }
  const std::vector<StorageRoot>& roots() const { return roots_; }

  /// Classifies `path`. A folder that a rule only passes through is `Other`, and so is a top folder that no
  /// session owns, such as `logs/`: no operation removes those.
  StoredItem describe(const StorageRoot& root, std::string path, const FileStatus& status) const;
  /// Classifies a name read from a manifest, an archive or the trash. Returns nothing unless the name stays
  /// inside a root, and is a session's file or an attachment.
  std::optional<StoredItem> admit_stored_name(std::string_view stored_name, const FileStatus& status) const;
  /// True if no session owns `folder` but files of any session could lie beneath it, as in a folder of all
  /// artifacts.
  bool is_shared_by_sessions(const StoredItem& folder) const;

 private:
  const Classifier& classifier_of(const StorageRoot& root) const;

  std::shared_ptr<const Agent> agent_;
  std::unique_ptr<const StorageLayout> storage_layout_;
  std::vector<StorageRoot> roots_;
  std::vector<Classifier> classifiers_;  // There is one for each root, in the same order.
};

/// What a storage operation works on. Make a new one for each operation.
struct StorageContext {
  StorageContext(std::shared_ptr<History> history, Path state_folder, int idle_minutes, Progress& progress);
  static StorageContext of(Service& service);

  /// Of an agent's several homes it picks the one named like `home`, since a backup may be from another
  /// machine, or else the first. Returns null for an unknown agent, such as one that a later release adds.
  const AgentStorage* find_agent_storage(std::string_view agent, const std::string& home = "") const;
  /// Takes the lock that lets only one operation change files at a time. Throws `housekeeping-busy` if
  /// another operation holds it.
  FileHandle lock() const;

  std::shared_ptr<History> history;
  Path state_folder;
  int idle_minutes;
  Progress& progress;  ///< Progress is counted in bytes.
  std::list<AgentStorage> agent_storages;
};

}  // namespace wi::storage
