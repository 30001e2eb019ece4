#pragma once

#include <optional>
#include <string>
#include <vector>

#include "config/settings.h"
#include "history/archive/state_database.h"

namespace wi::breakpoints {

/// Gives access to the rules, hits and tasks that every process shares. Only one thread may use it at a time.
/// Any use can throw std::runtime_error.
struct Store {
  Store(const Path& state_folder, BreakpointSettings breakpoint_settings,
        std::chrono::milliseconds timeout = Database::kDefaultBusyTimeout)
      : folder(state_folder),
        settings(std::move(breakpoint_settings)),
        database(open_or_read(state_folder, timeout)) {}
  struct InMemory {};
  /// It has only the config file's rules, for when state.db cannot even be read.
  Store(Path state_folder, BreakpointSettings breakpoint_settings, InMemory /*tag*/)
      : folder(std::move(state_folder)), settings(std::move(breakpoint_settings)) {}

  /// Where state.db cannot be written, as on a full disk or in a sandbox, this opens it so that only writes
  /// fail.
  static StateDatabase open_or_read(const Path& state_folder, std::chrono::milliseconds timeout);

  /// Takes a lock that is released when its process ends, however it ends. Returns nothing if it is already
  /// taken.
  std::optional<FileHandle> try_to_lock(const std::string& name) const;
  bool is_locked(const std::string& name) const;
  /// Deletes a lock that nobody will take again.
  void remove_lock(const std::string& name) const;

  Path folder;
  BreakpointSettings settings;
  StateDatabase database;
};

/// True if state.db may have something armed, which here is a step, or an enabled rule that does more than
/// log. The mark is the file `armed` beside the database, so it can be read even when the database cannot.
bool is_marked_armed(const Path& state_folder);
/// Call this within the transaction that arms a rule or a step.
void mark_armed(const Store& store);
/// Asks state.db itself, and not the mark. Rules in the config file do not count.
bool has_armed_rule_or_step(Store& store);
/// Call this after a transaction that may have disarmed the last rule or step.
void unmark_if_disarmed(Store& store);

/// Returns a text that changes whenever any task does.
std::string tasks_revision(Store& store);

struct SavedRule : BreakRule {
  std::string id;  ///< An id is like "3", or like "c1" for the config file's first rule.
  bool is_enabled = true;

  bool is_from_config() const { return id.starts_with('c'); }
};

/// Returns the config file's rules, and then those in state.db from oldest to newest.
std::vector<SavedRule> rules_in(Store& store);
/// Throws `rule-not-found`.
SavedRule find_rule(Store& store, const std::string& id);

/// Throws `too-many-rules`.
SavedRule add_rule(Store& store, const BreakRule& rule);
/// Throws `rule-in-config`.
void remove_rule(Store& store, const SavedRule& rule);
/// A rule can be disabled even if state.db cannot be written.
void set_rule_enabled(Store& store, const SavedRule& rule, bool is_enabled);
/// Disables a rule by an empty file beside state.db, for which even a full disk has room.
void disable_rule_by_mark(const Store& store, const SavedRule& rule);
/// Returns true if the rule was enabled until now. Call it within a transaction.
bool disable_rule(Store& store, const SavedRule& rule);

}  // namespace wi::breakpoints
