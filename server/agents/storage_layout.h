#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/error.h"
#include "base/fs/folder.h"

/// An agent declares its files and database rows with these types, so that features/storage/ needs to know no
/// agent.
namespace wi {

enum class StorageCategory : std::uint8_t {
  Sessions,     ///< These are the conversations' own logs and rows.
  Artifacts,    ///< The agent keeps these for one session besides its log, as it does long tool results.
  Attachments,  ///< These are images and files that any number of sessions may name.
  Cache,
  DiagnosticLogs,  ///< These are the agent's own debug output. Users know them as "logs".
  Crashes,
  Stale,  ///< These are copies and drafts that the agent no longer reads.
  Other
};

enum class FileRole : std::uint8_t {
  None,
  Log,           ///< The file is the session's log, unless `StorageLayout::is_superseded` says otherwise.
  BeingWritten,  ///< A recent file may be a write in progress.
  NamedByLog,    ///< The log points to the file, so it is cleaned only once the log has gone.
  /// We are unsure what the agent uses the file for, so it is removed with its session and never by cleaning.
  OnlyWithSession,
  /// The file is treated as `OnlyWithSession` if that session has other files. Otherwise its name may be no
  /// session's id, so it is `Other`.
  OnlyIfSessionExists,
};

/// Classifies a file, or a folder with all that is beneath it. A longer rule overrides a shorter one, and a
/// later rule an earlier one. What no rule covers is `Other`, and is never changed, moved or backed up.
struct StorageRule {
  /// The pattern has a glob for each level. `{id}` stands for the session that owns the file, and may follow
  /// only plain characters and question marks. With a final slash, the pattern matches only folders.
  std::string_view pattern;
  StorageCategory category = StorageCategory::Other;
  FileRole role = FileRole::None;
};

/// One of an agent's folders. Backups and the trash store paths relative to it, so `name` must never change.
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

  std::string store;  ///< The name of the file that holds the record.
  std::string session_id;
  std::vector<Cell> cells;
  bool is_marked_running = false;
  std::string table;  ///< It is set only in history rows, whose store has many tables.

  const Value& operator[](std::string_view name) const;
  /// Returns the cell's text or blob, or an empty string for any other value.
  std::string text(std::string_view name) const;
  /// Returns the cell's value if it is a whole number that could be a count or a time.
  std::optional<std::int64_t> count(std::string_view name) const;
};

/// Identifies a session and its subagents to the stores that hold their history rows.
struct SessionKeys {
  std::set<std::string> ids;
  std::vector<Path> logs;
};

/// Counts rows by the name of the file that holds them.
using RowCounts = std::map<std::string, std::size_t>;

struct RestoredRows {
  RowCounts counts;
  /// This says, by the name of a store, why none of its rows was put back.
  std::map<std::string, std::string> why_not;
};

/// A session in a backup that another program made.
struct ForeignSession {
  std::string id;
  std::string title;
  AgentRecord record;
  std::string artifacts;  ///< A folder in the backup, which may be missing.
  std::string root;       ///< `artifacts` is restored to `path` within the `StorageRoot` of this name.
  std::string path;
};

/// Says where one agent keeps its files, and reads and changes its session records.
class StorageLayout {
 public:
  virtual ~StorageLayout() = default;

  /// A root may lie within another, which then does not count its files again.
  virtual std::vector<StorageRoot> roots() const = 0;
  /// Converts the text that matched `{id}` to the form that `FoundLog::id` has.
  virtual std::string id_from_name(std::string_view name) const { return std::string(name); }
  /// True if one of `siblings` has taken the place of the log called `name`.
  virtual bool is_superseded(std::string_view /*name*/, std::span<const FolderEntry> /*siblings*/) const {
    return false;
  }
  /// True if the agent can still launch while both of these logs exist.
  virtual bool can_coexist(const Path& /*log*/, const Path& /*other_log*/) const { return true; }
  /// Only an app whose caches and databases must be left alone while it runs overrides this.
  virtual bool is_app_running() const { return false; }

  /// True if one of the agent's processes holds the lock that it takes on an open session.
  virtual bool is_locked(const std::string& /*id*/) const { return false; }
  /// Returns a warning if the agent can have an idle session open without leaving any sign of that.
  virtual std::optional<Warning> unseen_open_warning() const { return std::nullopt; }
  /// Returns the age in days at which the agent deletes a session's files by itself, if it does.
  virtual std::optional<std::int64_t> retention_days() const { return std::nullopt; }
  /// Enters restored logs in any list without which the agent would not show them in their place. Returns
  /// what the user must know or do.
  virtual std::vector<Warning> register_restored(std::span<const Path> /*logs*/) const { return {}; }

  /// A log can continue another one without copying it, and is then one *segment* of a history. Returns the
  /// id by which other logs refer to this one, or an empty text if the agent's logs never do.
  virtual std::string segment_id_of(const Path& /*log*/) const { return ""; }
  /// Returns the id of the segment that `log` continues, which may be another session's.
  virtual std::optional<std::string> base_segment_of(const Path& /*log*/) const { return std::nullopt; }

  /// *History rows* repeat a conversation in the agent's databases. They are too large to list for all
  /// sessions, as `records` does, so they are reached one session at a time. All three functions throw
  /// `Error` and std::system_error.
  virtual std::vector<AgentRecord> history_rows(const SessionKeys& /*keys*/) const { return {}; }
  using RowSaver = std::function<void(const std::vector<AgentRecord>&)>;
  /// Passes the rows to `save`, and removes them once that has returned.
  virtual void remove_history_rows(const SessionKeys& /*keys*/, const RowSaver& /*save*/) const {}
  /// Puts back those of `rows` that belong to `keys`, and overwrites nothing.
  virtual RestoredRows restore_history_rows(const SessionKeys& /*keys*/,
                                            std::span<const AgentRecord> /*rows*/) const {
    return {};
  }

  /// `records`, `remove_record` and `restore_record` throw `Error`.
  virtual std::vector<AgentRecord> records() const { return {}; }
  virtual void remove_record(const AgentRecord& /*record*/) const {}
  /// Puts back a record that passes `is_valid`, and overwrites nothing. Returns the reason if it did not.
  virtual std::optional<std::string> restore_record(const AgentRecord& /*record*/) const {
    return std::nullopt;
  }
  /// True if a record from a manifest is a session record, and belongs to the session that it names.
  virtual bool is_valid(const AgentRecord& /*record*/) const { return false; }

  /// Returns nothing unless `folder` is a backup of this agent's sessions that another program made. Throws
  /// `bad-backup` if it is a damaged one.
  virtual std::optional<std::vector<ForeignSession>> read_foreign_backup(const Path& /*folder*/) const {
    return std::nullopt;
  }
};

/// This is the reason given when a restore skips something that exists.
constexpr std::string_view kAlreadyThere = "it is already there";

}  // namespace wi
