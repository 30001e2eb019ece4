#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/fs/folder.h"

/// What an agent declares of its files and rows, so that housekeeping/ needs to know no agent.
namespace wi {

enum class StorageCategory : std::uint8_t {
  Sessions,
  Artifacts,
  Attachments,
  Cache,
  Logs,
  Crashes,
  Stale,
  Other
};

enum class FileRole : std::uint8_t {
  None,
  Log,              ///< The session's log, unless it `is_superseded`.
  BeingWritten,     ///< A recent one may be a write in progress.
  NamedByLog,       ///< The log points to it, so it is cleaned only once the log has gone.
  OnlyWithSession,  ///< Its layout is a guess, so it is never cleaned.
};

/// Says what a file or folder is, and so all that is beneath it. A longer rule beats a shorter one, and a
/// later one an earlier. What no rule covers is `Other`, and is never changed, moved or backed up.
struct StorageRule {
  /// A glob for each level. `{id}` stands for the session that owns it, and may follow only plain characters
  /// and question marks. With a final slash, it fits folders alone.
  std::string_view pattern;
  StorageCategory category = StorageCategory::Other;
  FileRole role = FileRole::None;
};

/// A folder of the agent's. Backups and the trash hold paths from here, so `name` must never change.
struct StorageRoot {
  std::string name;
  Path path;
  std::vector<StorageRule> rules;
};

/// A session's row in a database or a file that all sessions share.
struct AgentRecord {
  struct Blob {
    std::string bytes;

    bool operator==(const Blob&) const = default;
  };
  using Value = std::variant<std::nullptr_t, std::int64_t, double, std::string, Blob>;
  struct Cell {
    std::string name;
    Value value;

    bool operator==(const Cell&) const = default;
  };

  std::string store;  ///< The name of the file that it is in.
  std::string session_id;
  std::vector<Cell> cells;
  bool is_removable = true;  ///< If not, it is backed up, but stays when its session is deleted.
  bool says_running = false;

  const Value& operator[](std::string_view name) const;
  /// Of a text or a blob. Empty for all else.
  std::string text(std::string_view name) const;
  /// Of a whole number that could be a count or a time.
  std::optional<std::int64_t> count(std::string_view name) const;
};

/// A session in a backup that another program made.
struct ForeignSession {
  std::string id;
  std::string title;
  AgentRecord record;
  std::string artifacts;  ///< A folder in the backup, which may be missing.
  std::string root;       ///< Where that belongs.
  std::string path;
};

class StorageLayout {
 public:
  virtual ~StorageLayout() = default;

  /// One may lie within another, which then does not count it again.
  virtual std::vector<StorageRoot> roots() const = 0;
  /// What stood for `{id}`, as `FoundLog::id` has it.
  virtual std::string id_from_name(std::string_view name) const { return std::string(name); }
  /// Whether another of `siblings` has taken the place of the log called `name`.
  virtual bool is_superseded(std::string_view /*name*/, std::span<const FolderEntry> /*siblings*/) const {
    return false;
  }
  /// Whether the agent would still start with both of these among its logs.
  virtual bool may_lie_beside(const Path& /*log*/, const Path& /*other_log*/) const { return true; }
  /// Only for an app whose caches and databases must be left alone while it runs.
  virtual bool is_app_running() const { return false; }

  /// These three throw Error.
  virtual std::vector<AgentRecord> records() const { return {}; }
  virtual void remove_record(const AgentRecord& /*record*/) const {}
  /// Overwrites nothing. Returns why it was not put back, if it was not. It must be valid.
  virtual std::optional<std::string> put_record(const AgentRecord& /*record*/) const { return std::nullopt; }
  /// Whether one that has been read from a manifest is a session's, and that session's.
  virtual bool is_valid(const AgentRecord& /*record*/) const { return false; }

  /// Empty unless `folder` is such a backup of this agent's. Throws `bad-backup` if it is a damaged one.
  virtual std::optional<std::vector<ForeignSession>> read_foreign_backup(const Path& /*folder*/) const {
    return std::nullopt;
  }
};

constexpr std::string_view kAlreadyThere = "it is already there";

}  // namespace wi
