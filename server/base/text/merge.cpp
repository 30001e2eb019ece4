#include "base/text/merge.h"

#include <algorithm>
#include <ranges>

namespace wi {
namespace {

/// A line whose only change is its line end differs too.
std::vector<Difference> exact_differences(const TextLines& from, const TextLines& to) {
  const auto keys_with_ends = [](const TextLines& text) {
    LineKeys keys = text.keys();
    // A key is an aligned address, so its lowest bit is free.
    for (std::size_t position = 0; position < keys.size(); ++position)
      keys[position] |= text.lines[position].has_cr ? 1U : 0U;
    return keys;
  };
  return find_differences(keys_with_ends(from), keys_with_ends(to));
}

/// An insertion that only one neighbour holds in place may have been made already.
bool is_already_inserted(const Difference& difference, const TextLines& to, const Alignment& alignment,
                         const TextLines& target, std::size_t place) {
  const std::size_t count = difference.new_end - difference.new_start;
  const auto is_at = [&](std::size_t start) {
    return start + count <= target.size() && target.slice(start, start + count).keys() ==
                                                 to.slice(difference.new_start, difference.new_end).keys();
  };
  const bool has_previous = difference.old_start > 0 && alignment[difference.old_start - 1];
  const bool has_next = difference.old_start < alignment.size() && alignment[difference.old_start];
  return (!has_next && is_at(place)) || (!has_previous && place >= count && is_at(place - count));
}

/// Logs often turn line ends into LF. So where `from` and the target disagree about the nearest line's end,
/// the target decides.
bool has_cr_in_target(const TextLine& line, std::size_t nearest, const TextLines& from,
                      const Alignment& alignment, const TextLines& target) {
  for (const std::size_t position : {nearest, nearest + 1}) {
    const std::optional<std::size_t> there = position < alignment.size() ? alignment[position] : std::nullopt;
    if (!there) continue;
    const bool has_cr = target.lines[*there].has_cr;
    return has_cr == from.lines[position].has_cr ? line.has_cr : has_cr;
  }
  return line.has_cr;
}

std::size_t count_runs(std::span<const std::uint64_t> keys, std::span<const std::uint64_t> run) {
  std::size_t count = 0;
  for (auto at = keys.begin(); (at = std::search(at, keys.end(), run.begin(), run.end())) != keys.end(); ++at)
    ++count;
  return count;
}

}  // namespace

Alignment align(std::span<const std::uint64_t> keys, std::span<const std::uint64_t> other_keys) {
  std::vector<Difference> differences = find_differences(keys, other_keys);
  differences.push_back({keys.size(), keys.size(), other_keys.size(), other_keys.size()});
  Alignment alignment;
  alignment.reserve(keys.size());
  for (const Difference& next : differences) {
    while (alignment.size() < next.old_start)
      alignment.emplace_back(next.new_start - (next.old_start - alignment.size()));
    alignment.resize(next.old_end);
  }
  return alignment;
}

std::optional<std::size_t> place_in_target(const Difference& difference, const Alignment& alignment,
                                           std::size_t target_size) {
  const auto at = [&](std::size_t position) {
    return position < alignment.size() ? alignment[position] : std::nullopt;
  };
  const std::optional<std::size_t> next = at(difference.old_start);
  if (difference.old_start < difference.old_end) {
    for (std::size_t position = difference.old_start; next && position < difference.old_end; ++position) {
      if (at(position) != *next + position - difference.old_start) return std::nullopt;
    }
    return next;
  }
  const std::optional<std::size_t> previous =
      difference.old_start > 0 ? at(difference.old_start - 1) : std::nullopt;
  if (previous)
    return next.value_or(*previous + 1) == *previous + 1 ? std::optional(*previous + 1) : std::nullopt;
  return alignment.empty() && target_size == 0 ? std::optional<std::size_t>(0) : next;
}

std::optional<TextLines> apply_change(const TextLines& from, const TextLines& to, const Alignment& alignment,
                                      const TextLines& target) {
  TextLines result{.has_bom = from.has_bom == to.has_bom ? target.has_bom : to.has_bom,
                   .has_final_newline = target.has_final_newline};
  std::size_t copied = 0;
  const auto copy_until = [&](std::size_t end) {
    for (; copied < end; ++copied) result.lines.push_back(target.lines[copied]);
  };
  for (const Difference& difference : exact_differences(from, to)) {
    const std::size_t removed = difference.old_end - difference.old_start;
    const std::optional<std::size_t> place = place_in_target(difference, alignment, target.size());
    if (!place || *place < copied ||
        (removed == 0 && is_already_inserted(difference, to, alignment, target, *place)))
      return std::nullopt;
    copy_until(*place);
    copied += removed;
    for (std::size_t position = difference.new_start; position < difference.new_end; ++position) {
      const std::size_t nearest = std::min(difference.old_start + position - difference.new_start,
                                           std::max<std::size_t>(difference.old_end, 1) - 1);
      result.lines.push_back(
          {to.lines[position].text, has_cr_in_target(to.lines[position], nearest, from, alignment, target)});
    }
  }
  copy_until(target.size());

  const bool reaches_end =
      alignment.empty() || (!target.lines.empty() && alignment.back() == target.size() - 1);
  if (from.has_final_newline != to.has_final_newline && reaches_end)
    result.has_final_newline = to.has_final_newline;
  if (result.lines.empty()) result.has_final_newline = true;
  return result;
}

std::optional<TextLines> merge_change(const TextLines& from, const TextLines& to, const TextLines& target) {
  if (from == target) return to;
  return apply_change(from, to, align(from.keys(), target.keys()), target);
}

bool is_change_ambiguous(const TextLines& from, const TextLines& to, const TextLines& target) {
  constexpr std::size_t kContext = 3;
  const LineKeys keys = from.keys();
  const LineKeys target_keys = target.keys();
  if (keys == target_keys || keys.empty()) return false;
  return std::ranges::any_of(exact_differences(from, to), [&](const Difference& difference) {
    const std::size_t start = difference.old_start - std::min(kContext, difference.old_start);
    const auto place =
        std::span(keys).first(std::min(keys.size(), difference.old_end + kContext)).subspan(start);
    return count_runs(target_keys, place) > count_runs(keys, place);
  });
}

}  // namespace wi
