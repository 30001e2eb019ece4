#include "base/text/line_diff.h"

#include <algorithm>
#include <ranges>
#include <unordered_map>
#include <utility>

#include "base/hash.h"

namespace wi {
namespace {

using Keys = std::span<const std::uint64_t>;
/// The positions of a line that is in both sequences.
using Match = std::pair<std::size_t, std::size_t>;

/// Returns a longest common subsequence by Myers' algorithm, or nothing if too many lines differ. The search
/// takes time and memory in the square of their number.
std::optional<std::vector<Match>> common_subsequence(Keys left, Keys right) {
  constexpr std::ptrdiff_t kMaxEdits = 1000;
  // `furthest[d][i]` is how far into `left` d edits get, if i of them are deletions.
  std::vector<std::vector<std::ptrdiff_t>> furthest;
  const auto reach = [&](std::ptrdiff_t edits, std::ptrdiff_t deletions) {
    return furthest[static_cast<std::size_t>(edits)][static_cast<std::size_t>(deletions)];
  };
  const auto ends_in_insertion = [&](std::ptrdiff_t edits, std::ptrdiff_t deletions) {
    return deletions == 0 ||
           (deletions < edits && reach(edits - 1, deletions - 1) < reach(edits - 1, deletions));
  };
  const auto start_of = [&](std::ptrdiff_t edits, std::ptrdiff_t deletions) -> std::ptrdiff_t {
    if (edits == 0) return 0;
    return ends_in_insertion(edits, deletions) ? reach(edits - 1, deletions)
                                               : reach(edits - 1, deletions - 1) + 1;
  };
  const auto trace_back = [&](std::ptrdiff_t edits, std::ptrdiff_t deletions) {
    std::vector<Match> matches;
    for (; edits >= 0; --edits) {
      for (std::ptrdiff_t x = reach(edits, deletions) - 1; x >= start_of(edits, deletions); --x)
        matches.emplace_back(x, x + edits - (2 * deletions));
      if (!ends_in_insertion(edits, deletions)) --deletions;
    }
    std::ranges::reverse(matches);
    return matches;
  };

  for (std::ptrdiff_t edits = 0; edits <= kMaxEdits; ++edits) {
    furthest.emplace_back();
    for (std::ptrdiff_t deletions = 0; deletions <= edits; ++deletions) {
      auto x = static_cast<std::size_t>(start_of(edits, deletions));
      auto y = static_cast<std::size_t>(start_of(edits, deletions) + edits - (2 * deletions));
      for (; x < left.size() && y < right.size() && left[x] == right[y]; ++x) ++y;
      furthest.back().push_back(static_cast<std::ptrdiff_t>(x));
      if (x >= left.size() && y >= right.size()) return trace_back(edits, deletions);
    }
  }
  return std::nullopt;
}

struct Occurrences {
  std::size_t in_left = 0;
  std::size_t in_right = 0;
  std::size_t right_position = 0;
};
using OccurrencesByKey = std::unordered_map<std::uint64_t, Occurrences>;

/// Returns the longest ordered run of lines that occur once on each side, as a patience diff does.
std::vector<Match> unique_matches(Keys left, const OccurrencesByKey& occurrences) {
  struct Candidate {
    Match match;
    std::optional<std::size_t> previous;
  };
  std::vector<Candidate> candidates;
  std::vector<std::size_t> ends_by_length;
  for (std::size_t position = 0; position < left.size(); ++position) {
    const Occurrences& found = occurrences.at(left[position]);
    if (found.in_left != 1 || found.in_right != 1) continue;
    const auto end =
        std::ranges::lower_bound(ends_by_length, found.right_position, {},
                                 [&](std::size_t index) { return candidates[index].match.second; });
    candidates.push_back({{position, found.right_position},
                          end == ends_by_length.begin() ? std::nullopt : std::optional(end[-1])});
    if (end == ends_by_length.end()) {
      ends_by_length.push_back(candidates.size() - 1);
    } else {
      *end = candidates.size() - 1;
    }
  }
  std::vector<Match> matches;
  if (ends_by_length.empty()) return matches;
  for (std::optional index = ends_by_length.back(); index; index = candidates[*index].previous)
    matches.push_back(candidates[*index].match);
  std::ranges::reverse(matches);
  return matches;
}

class Differ {
 public:
  Differ(Keys left, Keys right) : left_(left), right_(right) {}

  std::vector<Difference> differences;

  void compare(Difference range, int depth = 0) {
    constexpr int kMaxDepth = 8;
    const auto has_both = [&] { return range.old_start < range.old_end && range.new_start < range.new_end; };
    for (; has_both() && left_[range.old_start] == right_[range.new_start]; ++range.old_start)
      ++range.new_start;
    for (; has_both() && left_[range.old_end - 1] == right_[range.new_end - 1]; --range.old_end)
      --range.new_end;
    if (!has_both() || depth == kMaxDepth) return add(range);

    const Keys left = left_.subspan(range.old_start, range.old_end - range.old_start);
    const Keys right = right_.subspan(range.new_start, range.new_end - range.new_start);
    OccurrencesByKey occurrences;
    for (const std::uint64_t key : left) ++occurrences[key].in_left;
    for (std::size_t position = 0; position < right.size(); ++position) {
      Occurrences& found = occurrences[right[position]];
      ++found.in_right;
      found.right_position = position;
    }
    const std::optional<std::vector<Match>> all = matches_among_shared(left, right, occurrences);
    const std::vector<Match> matches = all ? *all : unique_matches(left, occurrences);
    const auto take = [&](Difference gap) { all || matches.empty() ? add(gap) : compare(gap, depth + 1); };

    Difference gap = range;
    for (const auto& [x, y] : matches) {
      take({gap.old_start, range.old_start + x, gap.new_start, range.new_start + y});
      gap.old_start = range.old_start + x + 1;
      gap.new_start = range.new_start + y + 1;
    }
    take(gap);
  }

 private:
  /// A line that only one side has cannot match, and leaving those out makes most searches short.
  static std::optional<std::vector<Match>> matches_among_shared(Keys left, Keys right,
                                                                const OccurrencesByKey& occurrences) {
    const auto shared_in = [&](Keys keys) {
      std::pair<LineKeys, std::vector<std::size_t>> shared;
      for (std::size_t position = 0; position < keys.size(); ++position) {
        const Occurrences& found = occurrences.at(keys[position]);
        if (found.in_left == 0 || found.in_right == 0) continue;
        shared.first.push_back(keys[position]);
        shared.second.push_back(position);
      }
      return shared;
    };
    const auto [left_keys, left_positions] = shared_in(left);
    const auto [right_keys, right_positions] = shared_in(right);
    std::optional<std::vector<Match>> matches = common_subsequence(left_keys, right_keys);
    if (!matches) return std::nullopt;
    for (Match& match : *matches) match = {left_positions[match.first], right_positions[match.second]};
    return matches;
  }

  void add(const Difference& range) {
    if (range.old_start < range.old_end || range.new_start < range.new_end) differences.push_back(range);
  }

  Keys left_;
  Keys right_;
};

/// The lines of a text, each with its line end.
struct RawLines {
  std::vector<std::string_view> lines;
  LineKeys keys;

  explicit RawLines(std::string_view text) {
    while (!text.empty()) {
      lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
      keys.push_back(quick_hash(lines.back()));
      text.remove_prefix(lines.back().size());
    }
  }

  void add_to(DiffHunk& hunk, char mark, std::size_t start, std::size_t end) const {
    for (const std::string_view line : std::span(lines).subspan(start, end - start)) {
      hunk.lines.push_back(mark + std::string(line.substr(0, line.find('\n'))));
      if (!line.ends_with('\n')) hunk.lines.emplace_back(kNoNewlineMark);
    }
  }
};

}  // namespace

std::vector<Difference> find_differences(Keys old_keys, Keys new_keys) {
  Differ differ(old_keys, new_keys);
  differ.compare({0, old_keys.size(), 0, new_keys.size()});
  return std::move(differ.differences);
}

std::size_t DiffHunk::count_of(char mark) const {
  return static_cast<std::size_t>(
      std::ranges::count(lines, mark, [](const std::string& line) { return line.front(); }));
}

std::vector<DiffHunk> make_hunks(std::string_view before, std::string_view after) {
  constexpr std::size_t kContext = 3;
  const RawLines old_text(before);
  const RawLines new_text(after);
  const std::vector<Difference> differences = find_differences(old_text.keys, new_text.keys);
  std::vector<DiffHunk> hunks;
  for (std::size_t index = 0; index < differences.size(); ++index) {
    const Difference& each = differences[index];
    if (index == 0 || each.old_start - differences[index - 1].old_end > 2 * kContext) {
      const std::size_t leading = std::min(kContext, each.old_start);
      hunks.push_back({each.old_start - leading + 1, each.new_start - leading + 1});
      old_text.add_to(hunks.back(), ' ', each.old_start - leading, each.old_start);
    }
    old_text.add_to(hunks.back(), '-', each.old_start, each.old_end);
    new_text.add_to(hunks.back(), '+', each.new_start, each.new_end);
    const bool is_last = index + 1 == differences.size();
    const std::size_t same =
        (is_last ? old_text.lines.size() : differences[index + 1].old_start) - each.old_end;
    const bool ends_hunk = is_last || same > 2 * kContext;
    old_text.add_to(hunks.back(), ' ', each.old_end,
                    each.old_end + (ends_hunk ? std::min(same, kContext) : same));
  }
  return hunks;
}

}  // namespace wi
