#include "features/changes/fragments.h"

#include <algorithm>
#include <ranges>

#include "features/changes/edit_replay.h"

namespace wi::changes {
namespace {

/// Returns how many lines with words the two share if `other` begins `offset` lines into `text`, or nothing
/// if they do not overlap there or disagree.
std::optional<std::size_t> words_shared_at(const TextLines& text, const TextLines& other,
                                           std::ptrdiff_t offset) {
  const std::ptrdiff_t first = std::max<std::ptrdiff_t>(0, offset);
  const std::ptrdiff_t end = std::min(std::ssize(text.lines), offset + std::ssize(other.lines));
  if (first >= end) return std::nullopt;
  std::size_t words = 0;
  for (std::ptrdiff_t line = first; line < end; ++line) {
    const TextLine& own = text.lines[static_cast<std::size_t>(line)];
    if (own.text != other.lines[static_cast<std::size_t>(line - offset)].text) return std::nullopt;
    words += own.has_word() ? 1U : 0U;
  }
  return words;
}

/// Without line numbers, a line or two in common could be chance, unless they are all that one of the two
/// has.
std::optional<std::ptrdiff_t> offset_by_content(const TextLines& text, const TextLines& other) {
  std::optional<std::ptrdiff_t> best;
  std::size_t most = 0;
  for (std::ptrdiff_t offset = 1 - std::ssize(other.lines); offset < std::ssize(text.lines); ++offset) {
    const std::size_t words = words_shared_at(text, other, offset).value_or(0);
    const std::ptrdiff_t overhang = offset + std::ssize(other.lines) - std::ssize(text.lines);
    const bool is_within = (offset >= 0 && overhang <= 0) || (offset <= 0 && overhang >= 0);
    if (words == 0 || words < most || (words < 2 && !is_within)) continue;
    best = words > most ? std::optional(offset) : std::nullopt;
    most = words;
  }
  return best;
}

void splice(TextLines& text, std::size_t start, std::size_t count, const TextLines& with) {
  if (start + count == text.size()) text.has_final_newline = with.has_final_newline;
  if (start == 0) text.has_bom = with.has_bom;
  const auto at = text.lines.begin() + static_cast<std::ptrdiff_t>(start);
  text.lines.insert(text.lines.erase(at, at + static_cast<std::ptrdiff_t>(count)), with.lines.begin(),
                    with.lines.end());
}

}  // namespace

void Fragments::add_hunks(const std::vector<SoughtHunk>& hunks) {
  // Each hunk's position is from before the edit, so the earlier hunks have moved it.
  std::size_t added = 0;
  std::size_t removed = 0;
  for (SoughtHunk hunk : hunks) {
    if (hunk.position) hunk.position = std::max(*hunk.position + added, removed) - removed;
    add_hunk(hunk);
    added += hunk.to.size();
    removed += hunk.from.size();
  }
}

void Fragments::add_hunk(const SoughtHunk& hunk) {
  // The hunk's lines grow by those of each fragment that they overlap.
  Fragment joined{hunk.from, hunk.from, hunk.position};
  std::size_t hunk_start = 0;
  std::vector<std::pair<std::ptrdiff_t, Fragment>> absorbed;
  std::vector<Fragment> others;
  for (Fragment& fragment : fragments_) {
    const bool are_numbered = hunk.position && fragment.position;
    std::optional<std::ptrdiff_t> offset =
        are_numbered ? static_cast<std::ptrdiff_t>(*fragment.position - *hunk.position)
                     : offset_by_content(hunk.from, fragment.after);
    if (offset && !words_shared_at(hunk.from, fragment.after, *offset))
      offset = hunk.from == fragment.after ? std::optional<std::ptrdiff_t>(0) : std::nullopt;
    if (offset) {
      absorbed.emplace_back(*offset, std::move(fragment));
      continue;
    }
    if (!hunk.position && hunk.from.size() != hunk.to.size()) fragment.position.reset();
    if (are_numbered && fragment.position > hunk.position)
      fragment.position = std::max(*fragment.position + hunk.to.size(), hunk.from.size()) - hunk.from.size();
    others.push_back(std::move(fragment));
  }

  for (const auto& [offset, fragment] : absorbed) {
    const std::ptrdiff_t start = offset + static_cast<std::ptrdiff_t>(hunk_start);
    const auto leading = static_cast<std::size_t>(std::max<std::ptrdiff_t>(0, -start));
    const auto covered = static_cast<std::size_t>(std::ssize(joined.after.lines) - start);
    if (covered < fragment.after.size())
      splice(joined.after, joined.after.size(), 0, fragment.after.slice(covered, fragment.after.size()));
    if (leading > 0) splice(joined.after, 0, 0, fragment.after.slice(0, leading));
    hunk_start += leading;
    if (leading > 0 || (!joined.position && start == 0))
      joined.position =
          hunk.position >= hunk_start ? std::optional(*hunk.position - hunk_start) : fragment.position;
  }
  joined.before = joined.after;
  std::ranges::stable_sort(absorbed, std::greater(), [](const auto& each) { return each.first; });
  for (const auto& [offset, fragment] : absorbed) {
    const auto start = static_cast<std::size_t>(offset + static_cast<std::ptrdiff_t>(hunk_start));
    Alignment alignment(fragment.after.size());
    for (std::size_t line = 0; line < alignment.size() && start + line < joined.before.size(); ++line)
      alignment[line] = start + line;
    joined.before =
        apply_change(fragment.after, fragment.before, alignment, joined.before).value_or(joined.before);
  }
  splice(joined.after, hunk_start, hunk.from.size(), hunk.to);
  others.push_back(std::move(joined));
  fragments_ = std::move(others);
}

void Fragments::add_replacement(const Replacement& replacement) {
  const FileEdit edit{.replacements = {replacement}};
  for (Fragment& fragment : fragments_) {
    if (std::optional<TextLines> after = EditReplay(edit, pool_).forwards(fragment.after))
      return add_hunk({fragment.after, std::move(*after), fragment.position});
  }
  has_partial_lines_ = true;
  const auto as_lines = [&](const std::string& text) { return TextLines{pool_.parse(text).lines}; };
  add_hunk({as_lines(replacement.before), as_lines(replacement.after)});
}

std::vector<DiffHunk> Fragments::diff() const {
  std::vector<Fragment> sorted = fragments_;
  const bool are_numbered =
      std::ranges::all_of(sorted, [](const Fragment& each) { return each.position.has_value(); });
  if (are_numbered) std::ranges::stable_sort(sorted, {}, &Fragment::position);
  std::vector<DiffHunk> hunks;
  std::size_t added = 0;
  std::size_t removed = 0;
  for (const Fragment& fragment : sorted) {
    const std::size_t position = fragment.position.value_or(0);
    for (DiffHunk& hunk : make_hunks(fragment.before.bytes(), fragment.after.bytes())) {
      hunk.old_line = are_numbered
                          ? std::optional(*hunk.old_line + std::max(position + removed, added) - added)
                          : std::nullopt;
      hunk.new_line = are_numbered ? std::optional(*hunk.new_line + position) : std::nullopt;
      hunks.push_back(std::move(hunk));
    }
    added += fragment.after.size();
    removed += fragment.before.size();
  }
  return hunks;
}

}  // namespace wi::changes
