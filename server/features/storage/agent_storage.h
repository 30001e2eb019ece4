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

/// What the rules make of a path.
struct Nature {
  StorageCategory category = StorageCategory::Other;
  FileRole role = FileRole::None;
  std::string owner;          ///< What stood for `{id}`, if anything did.
  bool is_rules_own = false;  ///< It is what the rule names, and not something beneath that.
};

/// Applies one root's rules.
class Classifier {
 public:
  explicit Classifier(const std::vector<StorageRule>& rules);

  Nature classify(std::string_view path, FileKind kind) const;
  /// Whether a session's files or attachments could lie beneath that folder.
  bool may_hold_sessions_files(std::string_view folder) const;

 private:
  struct Pattern {
    StorageRule rule;
    std::vector<std::string> written;  ///< For each level.
    std::vector<std::string> globs;    ///< The same, with a wildcard for `{id}`.
  };

  std::vector<Pattern> patterns_;  // the shortest first
};

/// A file, link or folder of an agent's.
struct StoredItem {
  const StorageRoot* root = nullptr;
  std::string path;  ///< From the root.
  FileStatus status;
  StorageCategory category = StorageCategory::Other;
  FileRole role = FileRole::None;
  std::string owner;  ///< The id of the session that it belongs to, if any.

  Path full_path() const { return root->path / path; }
  std::optional<DirEntryHandle> find_handle() const { return DirEntryHandle::find(root->path, path); }
  DirEntryHandle make_handle() const { return DirEntryHandle::make(root->path, path); }
  /// "<root>/<path>", which is how the trash and backups know it.
  std::string stored_name() const { return root->name + '/' + path; }
  bool is_folder() const { return status.kind == FileKind::Folder; }
  bool is_log() const { return role == FileRole::Log && category == StorageCategory::Sessions; }
};

/// Where one agent keeps things, and what it says they are. Items point into it, so it never moves.
class AgentStorage {
 public:
  explicit AgentStorage(std::shared_ptr<const Agent> agent);
  AgentStorage(const AgentStorage&) = delete;
  AgentStorage& operator=(const AgentStorage&) = delete;

  const std::shared_ptr<const Agent>& agent() const { return agent_; }
  std::string name() const { return std::string(agent_->name()); }
  const StorageLayout& storage_layout() const { return *storage_layout_; }
  const std::vector<StorageRoot>& roots() const { return roots_; }

  /// The folders that the rules only pass through, and those that hold what is cleaned, are `Other`: they
  /// stay.
  StoredItem describe(const StorageRoot& root, std::string path, const FileStatus& status) const;
  /// For a name from a manifest or an archive. Empty unless the agent declares it a session's, or an
  /// attachment.
  std::optional<StoredItem> admit(std::string_view stored_name, const FileStatus& status) const;
  /// Whether it is on the way to the files of any number of sessions, such as to all their artifacts.
  bool is_shared_by_sessions(const StoredItem& folder) const;

 private:
  const Classifier& classifier_of(const StorageRoot& root) const;

  std::shared_ptr<const Agent> agent_;
  std::unique_ptr<const StorageLayout> storage_layout_;
  std::vector<StorageRoot> roots_;
  std::vector<Classifier> classifiers_;  // one for each root
};

/// What every operation works on. Make one for each.
struct StorageContext {
  StorageContext(std::shared_ptr<History> history, Path state_folder, int idle_minutes, Progress& progress);
  static StorageContext of(Service& service);

  /// Null for an agent of a later release.
  const AgentStorage* site_named(std::string_view agent) const;
  /// Keeps other operations from changing anything while it is held. Throws `housekeeping-busy`.
  FileHandle lock() const;

  std::shared_ptr<History> history;
  Path state_folder;
  int idle_minutes;
  Progress& progress;  ///< In bytes.
  std::list<AgentStorage> sites;
};

}  // namespace wi::storage
