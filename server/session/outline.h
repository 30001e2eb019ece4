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
constexpr std::size_t kReplyGraphemes = 240;

/// One prompt, and all that followed it until the next prompt or the end of its turn.
struct OutlineEntry {
  std::int64_t index = 0;
  std::string message_id;
  Time time = 0;
  std::int64_t turn = 0;
  std::int64_t step = 0;  ///< The one that was under way when the prompt was logged.
  std::string summary;
  std::string reply;
  std::string error;
  std::int64_t tool_count = 0;
  std::int64_t attachments = 0;
  std::int64_t compactions = 0;  ///< From this prompt to the next, so those between turns as well.
  TurnOutcome outcome = TurnOutcome::Open;
  bool is_steered = false;  ///< It was sent into a turn that another prompt had begun.
  Tokens tokens;
  LogPosition position;  ///< Of the prompt.

  bool operator==(const OutlineEntry&) const = default;
};

/// Only the latest entry can still change, so it alone is needed to carry on from a saved fold.
struct OutlineFold {
  std::optional<OutlineEntry> latest;
  Place place;               ///< That the log has reached.
  bool is_in_entry = false;  ///< Whether what comes now belongs to the latest.
  UsageMeter meter;
  Tokens unprompted_tokens;            ///< Used outside any entry, in turns that no prompt began.
  std::int64_t inherited_count = 0;    ///< This many of the first entries were copied from an ancestor.
  std::vector<OutlineEntry> finished;  ///< Those finished since `take_entries`. Not part of the saved state.

  void apply(const Event& event);
  std::int64_t count() const { return latest ? latest->index + 1 : 0; }
  /// The entries finished since the last call, then the latest.
  std::vector<OutlineEntry> take_entries();

 private:
  void begin_entry(const event::Prompt& prompt, const Event& event);
  void count_tokens(const Event& event);
};

}  // namespace wi
