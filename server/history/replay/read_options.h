#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "agents/agent.h"

namespace wi {

struct Page {
  std::size_t offset = 0;
  std::size_t limit = 0;

  static constexpr Page everything() { return {0, SIZE_MAX}; }

  /// Where it starts and ends in a list of `total` items.
  std::size_t first(std::size_t total) const { return std::min(offset, total); }
  std::size_t end(std::size_t total) const { return first(total) + std::min(limit, total - first(total)); }

  template <typename Items>
  auto of(const Items& items) const {
    return std::span(items).first(end(items.size())).subspan(first(items.size()));
  }
};

/// Which of a session's records to fetch besides its summary. The others may be left empty.
struct ReadOptions {
  Page outline;
  bool calls = false;
  std::optional<std::int64_t> calls_of_entry;  ///< Those alone, in place of `calls`.
  bool tool_uses = false;
  bool subagent_tool_uses = false;
  bool window = false;
  bool hand_off = false;
  ReadDepth depth = ReadDepth::Whole;  ///< For a replay. The index always holds the whole.

  /// All that a route about one session shows. The thread and subagents' tool uses are for checkpoints and
  /// tasks.
  static constexpr ReadOptions everything() {
    return {.outline = Page::everything(), .calls = true, .tool_uses = true, .window = true};
  }
};

}  // namespace wi
