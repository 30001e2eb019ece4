#pragma once

#include <cstdint>
#include <vector>

#include "session/about.h"
#include "session/calls.h"
#include "session/context.h"
#include "session/hand_off_fold.h"
#include "session/outline.h"
#include "session/token_usage.h"
#include "session/tool_uses.h"

namespace wi {

/// All that is known of a session but its records. Its size does not grow with the log.
struct SessionSummary {
  AboutFold about;
  Tokens tokens;
  Tokens own_tokens;
  Tokens unprompted_tokens;
  ContextFigures context;
  std::int64_t entry_count = 0;
  std::int64_t inherited_entry_count = 0;
  std::int64_t call_count = 0;
  std::int64_t inherited_call_count = 0;
  std::int64_t tool_use_count = 0;
};

/// The lists that grow with a log, each in its order, and the window that they have led to.
struct SessionRecords {
  std::vector<OutlineEntry> entries;
  std::vector<ModelCall> calls;
  std::vector<ToolUse> tool_uses;
  ContextWindow window;
  std::vector<Tally> tallies;  ///< All that are kept, not only the new ones. The index has none.
  HandOffFold hand_off;
};

/// Every fold over one session's events. Folds are plain values that do no I/O, so one can be copied, or
/// saved and carried on with later.
struct SessionFold {
  AboutFold about;
  UsageFold usage;
  OutlineFold outline;
  ContextFold context;
  CallsFold calls;
  ToolUsesFold tool_uses;
  TallyFold tallies;
  HandOffFold hand_off;

  void apply(const Event& event) {
    about.apply(event);
    if (std::holds_alternative<event::Activity>(event.what))
      return;  // most events, and of no use to the rest
    usage.apply(event);
    outline.apply(event);
    const Place place = outline.place;
    context.apply(event, place);
    calls.apply(event, place, outline.is_in_entry);
    tool_uses.apply(event, place, about.cwd);
    tallies.apply(event);
    hand_off.apply(event);
  }

  SessionSummary summary() const {
    return {.about = about,
            .tokens = usage.whole_log.total(),
            .own_tokens = usage.own.total(),
            .unprompted_tokens = outline.unprompted_tokens,
            .context = context.figures(),
            .entry_count = outline.count(),
            .inherited_entry_count = outline.inherited_count,
            .call_count = calls.count,
            .inherited_call_count = calls.inherited_count,
            .tool_use_count = tool_uses.count};
  }

  /// Those that are new or may have changed since the last time.
  SessionRecords take_records() {
    return {outline.take_entries(), calls.take_calls(), tool_uses.take_uses(),
            context.content,        tallies.kept,       hand_off};
  }
};

}  // namespace wi
