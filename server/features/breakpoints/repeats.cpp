#include "features/breakpoints/repeats.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "agents/common/tool_arguments.h"
#include "base/text/text.h"
#include "features/findings/repeats.h"

namespace wi::breakpoints {

ToolUse as_tool_use(const PendingCall& call) {
  return ToolUse::begin(with_subject({call.call_id, call.tool, call.arguments}), 0, {});
}

RecentCalls::RecentCalls(std::string_view saved) {
  const std::vector<std::string_view> numbers = split(saved, ' ');
  if (numbers.size() != 2 * kLongestCycle) return;
  for (std::size_t index = 0; index < kLongestCycle; ++index) {
    requests_.at(index) = parse_count(numbers[index]).value_or(0);
    matches_.at(index) = parse_count(numbers[kLongestCycle + index]).value_or(0);
  }
}

RecentCalls::Repeats RecentCalls::add(const ToolUse& use) {
  const bool is_polling = findings::is_polling(use);
  Repeats repeats{.is_recent = std::ranges::count(requests_, use.request) > 0};
  for (std::size_t length = 1; length <= kLongestCycle; ++length) {
    std::uint64_t& matches = matches_.at(length - 1);
    matches = requests_.at(length - 1) == use.request && (length == 1 || !is_polling) ? matches + 1 : 0;
    const auto rounds =
        static_cast<std::int64_t>(matches >= length ? 1 + ((matches + length - 1) / length) : 1);
    if (length == 1) repeats.in_a_row = rounds;
    if (length > 1) repeats.in_a_cycle = std::max(repeats.in_a_cycle, rounds);
  }
  std::ranges::rotate(requests_, std::prev(requests_.end()));
  requests_.front() = use.request;
  return repeats;
}

std::string RecentCalls::text() const {
  return fmt::format("{} {}", fmt::join(requests_, " "), fmt::join(matches_, " "));
}

}  // namespace wi::breakpoints
