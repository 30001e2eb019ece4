#pragma once

#include <optional>
#include <string>

#include "config/settings.h"
#include "history/archive/state_database.h"

namespace wi::breakpoints {

/// The rules, hits and tasks that every process shares. For one thread at a time. Using it throws
/// std::runtime_error.
struct Store {
  Store(const Path& state_folder, BreakpointSettings of_settings,
        std::chrono::milliseconds timeout = Database::kDefaultBusyTimeout)
      : folder(state_folder), settings(std::move(of_settings)), database(state_folder, timeout) {}

  /// A lock that ends with its process, however that ends. Empty if another holds it.
  std::optional<FileHandle> try_to_hold(const std::string& name) const;
  bool is_held(const std::string& name) const;
  /// For one that nobody will want again.
  void forget_hold(const std::string& name) const;

  Path folder;
  BreakpointSettings settings;
  StateDatabase database;
};

/// Whether state.db may have a rule that is armed. This is a file beside it, so it can be told even when the
/// database cannot be read.
bool is_marked_armed(const Path& state_folder);
/// Within the transaction that arms something.
void mark_armed(const Store& store);
/// What the mark stands for.
bool has_armed_rule_or_step(Store& store);
/// After the transaction that may have disarmed the last.
void unmark_if_disarmed(Store& store);

/// Differs after any change to any task.
std::string tasks_revision(Store& store);

}  // namespace wi::breakpoints
