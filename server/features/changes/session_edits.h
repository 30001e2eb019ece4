#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "history/history.h"
#include "history/replay/edit_reader.h"

namespace wi::changes {

struct SessionEdit : LoggedEdit {
  std::string session_id;  ///< It may name a subagent.
  /// It is the entry of the top-level session that the edit was made for.
  std::int64_t owner_entry = kBeforeFirstPrompt;
  bool may_be_copy = false;  ///< True if its session may have begun with a copy of another's history.
};

constexpr ReadOptions kForChanges{.outline = Page::everything(),
                                  .undone = Page::everything(),
                                  .tool_uses = true,
                                  .subagent_tool_uses = true};

/// Widens `range`, or begins it, so that it takes in `entry`.
void include_entry(std::optional<EntryRange>& range, const OutlineEntry& entry);

/// Puts edits in the order of time, and drops those that a fork or a subagent has only copied. The edits of
/// the session that began first must come first.
void sort_and_drop_copies(std::vector<SessionEdit>& edits);

/// Reads the edits from the logs themselves, since the index holds no text. `family` must have been read with
/// `kForChanges`. Throws `log-changed`.
std::vector<SessionEdit> read_session_edits(const SessionFamily& family);

/// Counts the shell commands that the session and its subagents ran, for one entry or for all.
std::int64_t count_commands(const SessionFamily& family, std::optional<std::int64_t> entry);

}  // namespace wi::changes
