#include "features/changes/hunk_placement.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <ranges>
#include <unordered_map>

#include "base/hash.h"

namespace wi::changes {
namespace {

/// Agents give a hunk this many lines of context, unless the file ends first.
constexpr std::size_t kUsualContext = 3;

Alignment alignment_at(std::size_t start, std::size_t count) {
  Alignment alignment(count);
  for (std::optional<std::size_t>& position : alignment) position = start++;
  return alignment;
}

/// Looks for one hunk.
class HunkSearch {
 public:
  HunkSearch(const SoughtHunk& hunk, const LineKeys& text, Blanks blanks)
      : hunk_(hunk),
        text_(text),
        keys_(keys_of(hunk.from, blanks)),
        differences_(find_differences(hunk.from.keys(), hunk.to.keys())) {
    for (const TextLine& line : hunk.from.lines) weights_.push_back(line.has_word() ? 4 : 1);
    for (const Difference& each : differences_) {
      for (std::size_t line = each.old_start; line < each.old_end; ++line) weights_[line] *= 2;
    }
  }

  /// Returns where all the hunk's lines are, narrowed down by what the log says of its position.
  std::vector<std::size_t> exact_starts() const {
    if (keys_.empty())
      return hunk_.position.value_or(text_.empty() ? 0 : SIZE_MAX) <= text_.size()
                 ? std::vector{hunk_.position.value_or(0)}
                 : std::vector<std::size_t>();
    std::vector<std::size_t> starts;
    for (auto at = text_.begin();
         (at = std::search(at, text_.end(), keys_.begin(), keys_.end())) != text_.end(); ++at)
      starts.push_back(static_cast<std::size_t>(at - text_.begin()));
    const std::optional<std::size_t> expected = expected_start();
    if (expected && std::ranges::binary_search(starts, *expected)) return {*expected};
    // The logged place may have been changed since, while another happens to read as it did.
    if (expected && is_all_context_at(*expected)) starts.clear();
    return starts;
  }

  Placement best_partial_match() const {
    constexpr int kConvincingScore = 120;
    struct Candidate {
      Alignment alignment;
      int score = 0;
    };
    const std::optional<std::size_t> expected = expected_start();
    if (expected && is_all_context_at(*expected))
      return {align_near(static_cast<std::ptrdiff_t>(*expected), 0)};

    std::vector<Candidate> candidates;
    for (const std::ptrdiff_t start : likely_starts()) {
      Candidate& candidate =
          candidates.emplace_back(Candidate{align_near(start, std::max(kUsualContext, keys_.size() / 4))});
      for (std::size_t line = 0; line < keys_.size(); ++line)
        candidate.score += candidate.alignment[line] ? weights_[line] : 0;
    }
    std::ranges::stable_sort(candidates, std::greater(), &Candidate::score);
    const int needed = std::min(kConvincingScore, (std::reduce(weights_.begin(), weights_.end()) + 1) / 2);
    if (candidates.empty() || candidates.front().score < needed) return {};
    const Candidate& best = candidates.front();
    const bool has_rival = std::ranges::any_of(candidates, [&](const Candidate& other) {
      return other.score * 5 > best.score * 4 && !have_line_in_common(best.alignment, other.alignment);
    });
    return has_rival ? Placement{.is_ambiguous = true} : Placement{best.alignment};
  }

 private:
  /// Without a line number, a hunk that is short of context on one side is at that end of the file.
  std::optional<std::size_t> expected_start() const {
    if (hunk_.position || differences_.empty()) return hunk_.position;
    const std::size_t leading = differences_.front().old_start;
    const std::size_t trailing = keys_.size() - differences_.back().old_end;
    if (leading < kUsualContext && trailing == kUsualContext) return 0;
    const bool is_at_end =
        trailing < kUsualContext && leading == kUsualContext && keys_.size() <= text_.size();
    return is_at_end ? std::optional(text_.size() - keys_.size()) : std::nullopt;
  }

  bool is_all_context_at(std::size_t start) const {
    if (start + keys_.size() > text_.size()) return false;
    std::size_t words = 0;
    for (std::size_t line = 0; line < keys_.size(); ++line) {
      const auto has_line = [&](const Difference& each) {
        return line >= each.old_start && line < each.old_end;
      };
      if (std::ranges::any_of(differences_, has_line)) continue;
      if (text_[start + line] != keys_[line]) return false;
      words += hunk_.from.lines[line].has_word() ? 1U : 0U;
    }
    return words >= 2;
  }

  /// Each line of the text that is also in the hunk votes for where the hunk would begin.
  std::vector<std::ptrdiff_t> likely_starts() const {
    constexpr std::size_t kMaxStarts = 8;
    constexpr std::size_t kMaxRepeats = 8;
    std::unordered_multimap<std::uint64_t, std::size_t> lines_by_key;
    for (std::size_t line = 0; line < keys_.size(); ++line) {
      if (lines_by_key.count(keys_[line]) < kMaxRepeats) lines_by_key.emplace(keys_[line], line);
    }
    std::map<std::ptrdiff_t, int> votes;
    for (std::size_t position = 0; position < text_.size(); ++position) {
      for (auto [each, end] = lines_by_key.equal_range(text_[position]); each != end; ++each)
        votes[static_cast<std::ptrdiff_t>(position) - static_cast<std::ptrdiff_t>(each->second)] +=
            weights_[each->second];
    }
    std::vector<std::ptrdiff_t> starts;
    starts.reserve(votes.size());
    for (const auto& [start, count] : votes) starts.push_back(start);
    std::ranges::stable_sort(starts, std::greater(), [&](std::ptrdiff_t start) { return votes[start]; });
    starts.resize(std::min(starts.size(), kMaxStarts));
    return starts;
  }

  Alignment align_near(std::ptrdiff_t start, std::size_t slack) const {
    const auto within_text = [&](std::ptrdiff_t position) {
      return static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(position, 0, std::ssize(text_)));
    };
    const std::size_t first = within_text(start - static_cast<std::ptrdiff_t>(slack));
    const std::size_t end = within_text(start + static_cast<std::ptrdiff_t>(keys_.size() + slack));
    Alignment alignment = align(keys_, std::span(text_).subspan(first, end - first));
    for (std::optional<std::size_t>& position : alignment) {
      if (position) *position += first;
    }
    return alignment;
  }

  static bool have_line_in_common(const Alignment& one, const Alignment& other) {
    for (std::size_t line = 0; line < one.size(); ++line) {
      if (one[line] && one[line] == other[line]) return true;
    }
    return false;
  }

  const SoughtHunk& hunk_;
  const LineKeys& text_;
  LineKeys keys_;
  std::vector<Difference> differences_;
  /// A line with words says more than a brace does, and a changed line more than context.
  std::vector<int> weights_;
};

/// Hunks are in the order of the file, which can tell apart those that read the same.
void keep_starts_in_order(std::vector<std::vector<std::size_t>>& starts) {
  std::optional<std::size_t> earliest;
  for (std::vector<std::size_t>& each : starts) {
    if (each.size() > 1)
      std::erase_if(each, [&](std::size_t start) { return earliest >= start && start != each.back(); });
    if (!each.empty()) earliest = each.front();
  }
  std::size_t latest = SIZE_MAX;
  for (std::vector<std::size_t>& each : starts | std::views::reverse) {
    while (each.size() > 1 && each.back() >= latest) each.pop_back();
    if (!each.empty()) latest = each.back();
  }
}

}  // namespace

LineKeys keys_of(const TextLines& text, Blanks blanks) {
  if (blanks == Blanks::Compare) return text.keys();
  LineKeys keys;
  keys.reserve(text.size());
  for (const TextLine& line : text.lines) {
    std::string bare = *line.text;
    std::erase_if(bare, [](char each) { return each == ' ' || each == '\t'; });
    keys.push_back(quick_hash(bare));
  }
  return keys;
}

std::vector<Placement> place_hunks(std::span<const SoughtHunk> hunks, const TextLines& text, Blanks blanks) {
  const LineKeys keys = keys_of(text, blanks);
  std::vector<std::vector<std::size_t>> starts;
  starts.reserve(hunks.size());
  for (const SoughtHunk& hunk : hunks) starts.push_back(HunkSearch(hunk, keys, blanks).exact_starts());
  keep_starts_in_order(starts);

  std::vector<Placement> placements;
  for (std::size_t index = 0; index < hunks.size(); ++index) {
    if (starts[index].empty()) {
      placements.push_back(HunkSearch(hunks[index], keys, blanks).best_partial_match());
    } else if (starts[index].size() == 1) {
      placements.push_back(
          {.alignment = alignment_at(starts[index].front(), hunks[index].from.size()), .is_exact = true});
    } else {
      placements.push_back({.is_ambiguous = true});
    }
  }
  return placements;
}

}  // namespace wi::changes
