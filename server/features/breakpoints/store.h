#pragma once

#include <optional>
#include <string>

#include "config/settings.h"
#include "history/archive/state_database.h"

namespace wi::breakpoints {

/// Gives access to the rules, hits and tasks that every process shares. Only one thread may use it at a time.
/// Any use can throw std::runtime_error.
struct Store {
  Store(const Path& state_folder, BreakpointSettings breakpoint_settings,
        std::chrono::milliseconds timeout = Database::kDefaultBusyTimeout)
      : folder(state_folder), settings(std::move(breakpoint_settings)), database(state_folder, timeout) {}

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

/// True if state.db may have an armed rule or step. The mark is the file `armed` beside the database, so it
/// can be read even when the database cannot.
bool is_marked_armed(const Path& state_folder);
/// Call this within the transaction that arms a rule or a step.
void mark_armed(const Store& store);
/// Asks state.db itself, and not the mark. Rules in the config file do not count.
bool has_armed_rule_or_step(Store& store);
/// Call this after a transaction that may have disarmed the last rule or step.
void unmark_if_disarmed(Store& store);

/// Returns a text that changes whenever any task does.
std::string tasks_revision(Store& store);

}  // namespace wi::breakpoints
