#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "session/event.h"
#include "session/token_usage.h"

namespace wi {

constexpr std::size_t kSummaryGraphemes = 120;

/// Summarises one prompt and all that followed it, until the next prompt or the end of its turn.
struct OutlineEntry {
  std::int64_t index = 0;
  std::string message_id;
  Time time = 0;
  std::int64_t turn = 0;
  std::int64_t step = 0;  ///< The step that was under way when the prompt was logged.
  std::string summary;
  std::string reply;
  std::string error;
  std::int64_t tool_count = 0;
  std::int64_t attachments = 0;
  /// It counts up to the next prompt, so it includes compactions between turns.
  std::int64_t compactions = 0;
  TurnOutcome outcome = TurnOutcome::Open;
  /// True if the prompt was sent into a turn that another prompt had begun.
  bool is_steered = false;
  Tokens tokens;
  LogPosition position;  ///< The position of the prompt's line.
  /// The index of the last entry before this one that was not undone.
  std::int64_t follows = kBeforeFirstPrompt;
  /// It counts up to the next prompt, and includes commands that exited with an error.
  std::int64_t failed_tool_count = 0;
  std::int64_t milliseconds = 0;  ///< The time from the prompt to the last thing that was done for it.

  bool operator==(const OutlineEntry&) const = default;
};

/// Builds a session's outline, which has one entry for each prompt, and the list of its undone entries. Only
/// the latest of each can still change, so a saved fold holds no others.
struct OutlineFold {
  std::optional<OutlineEntry> latest;
  std::optional<OutlineEntry> latest_undone;
  PlaceFold places;
  bool is_in_undone_lines = false;
  bool is_in_entry = false;  ///< True if the next events belong to the latest entry.
  UsageMeter meter;
  /// The tokens of turns that no prompt began, which belong to no entry.
  Tokens unprompted_tokens;
  std::int64_t inherited_count = 0;  ///< The first this many entries were copied from an ancestor.
  /// The entries that have finished since they were last taken. They are not part of the saved state.
  std::vector<OutlineEntry> finished;
  std::vector<OutlineEntry> finished_undone;

  void apply(const Event& event);
  std::int64_t count() const { return places.entry_count; }
  /// Each returns the entries that have finished since its last call, and then the latest.
  std::vector<OutlineEntry> take_entries();
  std::vector<OutlineEntry> take_undone_entries();

 private:
  std::optional<OutlineEntry>& current() { return is_in_undone_lines ? latest_undone : latest; }
  void cross_undone_boundary();
  void begin_entry(const event::Prompt& prompt, const Event& event);
  void count_tokens(const Event& event);
};

}  // namespace wi
