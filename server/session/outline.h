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

  bool operator==(const OutlineEntry&) const = default;
};

/// Builds a session's outline, which has one entry for each prompt. Only the latest entry can still change,
/// so it is the only one that a saved fold holds.
struct OutlineFold {
  std::optional<OutlineEntry> latest;
  Place place;               ///< The place that the log has reached.
  bool is_in_entry = false;  ///< True if the next events belong to `latest`.
  UsageMeter meter;
  /// The tokens of turns that no prompt began, which belong to no entry.
  Tokens unprompted_tokens;
  std::int64_t inherited_count = 0;  ///< The first this many entries were copied from an ancestor.
  /// The entries that have finished since `take_entries`. They are not part of the saved state.
  std::vector<OutlineEntry> finished;

  void apply(const Event& event);
  std::int64_t count() const { return latest ? latest->index + 1 : 0; }
  /// Returns the entries that have finished since the last call, and then the latest.
  std::vector<OutlineEntry> take_entries();

 private:
  void begin_entry(const event::Prompt& prompt, const Event& event);
  void count_tokens(const Event& event);
};

}  // namespace wi
