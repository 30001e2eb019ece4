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

/// One item in the context window, with the tool use that it came from.
struct AnalyzedItem {
  const WindowItem* item = nullptr;
  /// For a result this is the use that it answers, and for a reply's tool call the use that it asks for. It
  /// may be null.
  const ToolUse* use = nullptr;
  /// True for a read of a file if an earlier read with the same text is still in the window.
  bool is_reread = false;
  /// True for the text that an entry's replies begin with.
  bool is_first_reply_text = false;
};

struct AnalyzedSchema {
  const ToolSchema* schema = nullptr;
  std::int64_t calls = 0;
  const ToolUse* last_use = nullptr;
};

/// A file whose very same text is in the window more than once.
struct Reread {
  const ToolUse* last_use = nullptr;
  std::int64_t copies = 0;
  std::int64_t spare_tokens = 0;  ///< This counts the tokens of all copies but the first.
};

/// Says what takes up the window. Each list has the most tokens first.
struct WindowAnalysis {
  std::vector<AnalyzedItem> items;
  std::vector<AnalyzedSchema> schemas;
  std::vector<Reread> rereads;
};

/// The result points into the arguments.
WindowAnalysis analyze_window(const ContextWindow& window, std::span<const ToolUse> uses);

constexpr ReadOptions kForWindow{.outline = Page::everything(), .tool_uses = true, .window = true};

/// Returns a few words on an item: its tool's subject, the start of its text, or what injected it. Returns ""
/// if none of these is known.
std::string label_of(const AnalyzedItem& analyzed, const SessionRecords& records);

/// Each list in the answer holds at most `limit` elements.
Json window_json(const Session& session, std::size_t limit);

}  // namespace wi::sessions
