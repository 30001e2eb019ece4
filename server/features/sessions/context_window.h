#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "base/json.h"
#include "history/history.h"
#include "session/context.h"
#include "session/tool_uses.h"

namespace wi::sessions {

/// What weighs on the window, and where it came from. The results point into their arguments.

struct WeighedItem {
  const WindowItem* item = nullptr;
  /// The use that a result answers, or the first that a reply asks for.
  const ToolUse* use = nullptr;
  bool is_reread = false;  ///< A read of a file, when an earlier one with the same text is in the window.
};

struct WeighedSchema {
  const ToolSchema* schema = nullptr;
  std::int64_t calls = 0;
  const ToolUse* last_use = nullptr;
};

/// A file whose very same text is in the window more than once.
struct Reread {
  const ToolUse* last_use = nullptr;
  std::int64_t copies = 0;
  std::int64_t spare_tokens = 0;  ///< Of all copies but one.
};

/// Each list has the most tokens first.
struct Weights {
  std::vector<WeighedItem> items;
  std::vector<WeighedSchema> schemas;
  std::vector<Reread> rereads;
};

Weights weigh(const ContextWindow& window, std::span<const ToolUse> uses);

constexpr ReadOptions kForWindow{.outline = Page::everything(), .tool_uses = true, .window = true};

/// A few words on an item: its tool's subject, its prompt's start or what injected it. Empty if none fit.
std::string label_of(const WeighedItem& weighed, const SessionRecords& records);

/// Each list holds at most `limit`.
Json window_json(const Session& session, std::size_t limit);

}  // namespace wi::sessions
