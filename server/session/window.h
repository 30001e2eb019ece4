#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "session/event.h"
#include "session/place.h"

namespace wi {

/// A message in the model's context. There can be very many, so it is plain bytes.
struct WindowItem {
  std::int64_t id = 0;
  std::int64_t original_id = 0;  ///< Differs from `id` once a tool's result has been pruned.
  Place place;
  std::int32_t tokens = 0;
  std::uint16_t source = 0;  ///< An index into `Window::sources`.
  ItemKind kind = ItemKind::Injected;
  bool calls_tool = false;

  bool is_pruned() const { return id != original_id; }
};

/// What the model is sent now.
struct Window {
  std::vector<WindowItem> items;  ///< In the order that the model sees them.
  std::vector<std::string> sources{""};
  std::vector<ToolSchema> tools;

  /// `item` as this window holds it, which names its source if that is new.
  WindowItem admit(const ContextItem& item, const Place& place);
  /// The system prompt in force, where that is a message.
  const WindowItem* system_prompt() const;
};

/// The messages' estimated size, by who wrote them.
struct MessageParts {
  std::int64_t prompts = 0;
  std::int64_t injected = 0;  ///< With compaction summaries, and system prompts that a later one overrules.
  std::int64_t replies = 0;   ///< With their reasoning, and the arguments of their tool calls.
  std::int64_t tool_results = 0;
};

/// The parts add up to `total`. An agent's own total can drift from the sum of the messages, when it gives a
/// wrong size for what a compaction removed: the parts are then scaled to it.
MessageParts split_messages(const Window& window, std::int64_t total);

}  // namespace wi
