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

  /// `first` and `end` give the page's bounds within a list of `total` items.
  std::size_t first(std::size_t total) const { return std::min(offset, total); }
  std::size_t end(std::size_t total) const { return first(total) + std::min(limit, total - first(total)); }

  template <typename Items>
  auto of(const Items& items) const {
    return std::span(items).first(end(items.size())).subspan(first(items.size()));
  }
};

/// Says which of a session's records to fetch besides its summary. The other records may be left empty.
struct ReadOptions {
  Page outline;
  Page undone;  ///< It counts the undone entries from 0, in the order that they were written.
  bool calls = false;
  /// If it is set, only this entry's calls are fetched, whatever `calls` says.
  std::optional<std::int64_t> calls_of_entry;
  bool tool_uses = false;
  bool subagent_tool_uses = false;
  bool intervals = false;
  bool window = false;
  bool hand_off = false;
  /// The session index ignores this, since it always holds the whole session.
  ReadDepth depth = ReadDepth::Whole;

  /// Asks for all that the routes about one session show. That leaves out the hand-off and the subagents'
  /// tool uses, which only checkpoints and tasks need.
  static constexpr ReadOptions everything() {
    return {.outline = Page::everything(),
            .undone = Page::everything(),
            .calls = true,
            .tool_uses = true,
            .intervals = true,
            .window = true};
  }
};

}  // namespace wi
