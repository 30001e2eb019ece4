#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "features/breakpoints/call.h"
#include "session/tool_uses.h"

namespace wi::breakpoints {

/// Describes the call as a log would, so that it can be compared with logged ones.
ToolUse as_tool_use(const PendingCall& call);

/// Remembers a caller's last few calls, to count how often it has repeated one call or a short cycle of them.
class RecentCalls {
 public:
  struct Repeats {
    std::int64_t in_a_row = 1;
    std::int64_t in_a_cycle =
        1;  ///< It counts the rounds of the same calls in the same order, none of them polling.
    bool is_recent = false;  ///< True if the call is among the last few.
  };

  RecentCalls() = default;
  /// Reads what `text` wrote.
  explicit RecentCalls(std::string_view saved);

  Repeats add(const ToolUse& use);
  std::string text() const;

 private:
  static constexpr std::size_t kLongestCycle = 5;

  /// The latest comes first.
  std::array<std::uint64_t, kLongestCycle> requests_{};
  /// Element N counts the latest calls that were the same as the call N + 1 before them.
  std::array<std::uint64_t, kLongestCycle> matches_{};
};

}  // namespace wi::breakpoints
