#pragma once

#include <cstdint>

#include "session/about.h"
#include "session/context.h"
#include "session/outline.h"
#include "session/usage.h"

namespace wi {

/// All that is known of a session but its outline entries. Its size does not grow with the log.
struct Summary {
  AboutFold about;
  Tokens tokens;
  Tokens own_tokens;
  ContextFigures context;
  std::int64_t entry_count = 0;
  std::int64_t inherited_entry_count = 0;
};

/// Every fold over one session's events. Folds are plain values that do no I/O, so one can be copied, or
/// saved and carried on with later.
struct SessionFold {
  AboutFold about;
  UsageFold usage;
  ContextFold context;
  OutlineFold outline;

  void apply(const Event& event) {
    about.apply(event);
    usage.apply(event);
    context.apply(event);
    outline.apply(event);
  }

  Summary summary() const {
    return {.about = about,
            .tokens = usage.whole_log.total(),
            .own_tokens = usage.own.total(),
            .context = context.figures(),
            .entry_count = outline.count(),
            .inherited_entry_count = outline.inherited_count};
  }
};

}  // namespace wi
