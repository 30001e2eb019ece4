#include "features/changes/edit_replay.h"

#include <algorithm>
#include <ranges>
#include <set>

namespace wi::changes {
namespace {

std::vector<std::size_t> offsets_of(std::string_view piece, std::string_view text, std::size_t step) {
  std::vector<std::size_t> offsets;
  for (std::size_t at = text.find(piece); at != std::string_view::npos; at = text.find(piece, at + step))
    offsets.push_back(at);
  return offsets;
}

std::string replace_at(std::string_view text, std::span<const std::size_t> offsets, std::size_t length,
                       std::string_view with) {
  std::string result;
  std::size_t copied = 0;
  for (const std::size_t offset : offsets) {
    result.append(text.substr(copied, offset - copied)).append(with);
    copied = offset + length;
  }
  return result.append(text.substr(copied));
}

/// Spells leading tabs as Claude Code's hunks do.
std::string with_spaces_for_tabs(const TextLines& text) {
  std::string spelled;
  for (const TextLine& line : text.lines) {
    const std::size_t tabs = std::min(line.text->find_first_not_of('\t'), line.text->size());
    spelled.append(2 * tabs, ' ').append(*line.text, tabs).push_back('\n');
  }
  return spelled;
}

/// Leaves out the whole lines that both sides begin or end with, since those may have changed since.
Replacement without_common_lines(std::string_view before, std::string_view after) {
  const auto same_start = static_cast<std::size_t>(std::ranges::mismatch(before, after).in1 - before.begin());
  const std::size_t start = before.substr(0, same_start).rfind('\n') + 1;
  before.remove_prefix(start);
  after.remove_prefix(start);
  const auto same_end = static_cast<std::size_t>(
      std::ranges::mismatch(before | std::views::reverse, after | std::views::reverse).in1 - before.rbegin());
  const std::size_t line_end = before.substr(before.size() - same_end).find('\n');
  const std::size_t end = line_end == std::string_view::npos ? 0 : same_end - line_end;
  return {std::string(before.substr(0, before.size() - end)),
          std::string(after.substr(0, after.size() - end))};
}

/// A hunk that hides the final newline shows a change to it only as a last line that is no context.
bool changes_final_newline(const SoughtHunk& hunk) {
  constexpr std::size_t kUsualContext = 3;
  const std::vector<Difference> differences = find_differences(hunk.from.keys(), hunk.to.keys());
  return differences.empty() || hunk.from.size() - differences.back().old_end > kUsualContext;
}

}  // namespace

std::vector<SoughtHunk> EditReplay::hunks() const {
  std::vector<SoughtHunk> sought;
  for (const EditHunk& hunk : edit_.hunks) {
    sought.push_back({pool_.parse(hunk.before), pool_.parse(hunk.after)});
    if (hunk.line_before > 0U) sought.back().position = *hunk.line_before - 1;
  }
  return sought;
}

std::vector<SoughtHunk> EditReplay::reversed_hunks() const {
  std::vector<SoughtHunk> sought = hunks();
  for (std::size_t index = 0; SoughtHunk& hunk : sought) {
    const std::optional<std::size_t> line = edit_.hunks[index++].line_after;
    std::swap(hunk.from, hunk.to);
    hunk.position = line > 0U ? std::optional(*line - 1) : std::nullopt;
  }
  return sought;
}

Blanks EditReplay::blanks_for(const TextLines& text) const {
  const bool has_tab = text.has_tab() || std::ranges::any_of(edit_.replacements, [](const Replacement& each) {
                         return each.before.find('\t') != std::string::npos;
                       });
  return edit_.hunks_may_lack_tabs && has_tab ? Blanks::Ignore : Blanks::Compare;
}

std::optional<TextLines> EditReplay::forwards(const TextLines& before) const {
  std::optional<TextLines> after;
  if (!edit_.replacements.empty()) after = before;
  for (const Replacement& replacement : edit_.replacements)
    after = after ? replace(*after, replacement) : std::nullopt;
  if (edit_.hunks.empty()) return after || edit_.moved_to.empty() || edit_.text_after ? after : before;

  // The hunks have the last word on what happened, and the replacements on its exact bytes.
  const Replayed by_hunks = apply_hunks(hunks(), before, /*is_backwards=*/false);
  const auto is_there = [](const Placement& placement) {
    return placement.is_exact || placement.is_ambiguous;
  };
  if (by_hunks.text && by_hunks.is_exact) {
    const Blanks blanks = blanks_for(after.value_or(before));
    if (after && keys_of(*after, blanks) == keys_of(*by_hunks.text, blanks)) return after;
    return blanks == Blanks::Compare || edit_.text_after ? by_hunks.text : std::nullopt;
  }
  const bool fits =
      after && (edit_.text_before ||
                std::ranges::all_of(place_hunks(reversed_hunks(), *after, blanks_for(*after)), is_there));
  return fits ? after : std::nullopt;
}

Replayed EditReplay::backwards(const TextLines& after) const {
  if (edit_.hunks.empty()) return undo_replacements(after);
  return apply_hunks(reversed_hunks(), after, /*is_backwards=*/true);
}

/// Agents match a replacement whatever the file's line ends, and the file keeps those.
std::optional<TextLines> EditReplay::replace(const TextLines& text, const Replacement& replacement) const {
  const std::string whole = text.normalized();
  const std::string piece = pool_.parse(replacement.before).normalized();
  if (piece.empty()) return std::nullopt;
  const std::vector<std::size_t> offsets = offsets_of(piece, whole, piece.size());
  if (offsets.empty() || (offsets.size() > 1 && !replacement.is_everywhere)) return std::nullopt;
  return merge_change(
      pool_.parse(whole),
      pool_.parse(replace_at(whole, offsets, piece.size(), pool_.parse(replacement.after).normalized())),
      text);
}

/// Without hunks, nothing tells a replacement's new text from the same text that was there before.
Replayed EditReplay::undo_replacements(const TextLines& after) const {
  if (edit_.replacements.empty() && (edit_.moved_to.empty() || edit_.text_after))
    return {.mismatch = Mismatch::NotLogged};
  std::optional<TextLines> text = after;
  for (const Replacement& each : edit_.replacements | std::views::reverse) {
    const std::string piece = pool_.parse(each.after).normalized();
    const std::size_t count = piece.empty() ? 2 : offsets_of(piece, text->normalized(), 1).size();
    if (count > 1) return {.mismatch = Mismatch::Ambiguous};
    text = replace(*text, {each.after, each.before});
    if (!text) return {};
  }
  return {std::move(text)};
}

Replayed EditReplay::apply_hunks(const std::vector<SoughtHunk>& sought, const TextLines& text,
                                 bool is_backwards) const {
  const Blanks blanks = blanks_for(text);
  const std::vector<Placement> placements = place_hunks(sought, text, blanks);
  Replayed result{text};
  std::size_t unchanged_until = text.size();
  // Going from the last hunk up leaves the places of the earlier ones as they were found.
  for (std::size_t index = sought.size(); index-- > 0;) {
    if (!placements[index].alignment)
      return {.mismatch = placements[index].is_ambiguous ? Mismatch::Ambiguous : Mismatch::Conflict};
    SoughtHunk hunk = sought[index];
    Alignment alignment = *placements[index].alignment;
    result.is_exact &= placements[index].is_exact;
    if (std::ranges::any_of(alignment, [&](auto position) { return position >= unchanged_until; })) return {};
    const std::vector<Difference> differences = find_differences(hunk.from.keys(), hunk.to.keys());
    if (!differences.empty())
      unchanged_until = place_in_target(differences.front(), alignment, text.size()).value_or(0);
    if (hunk.from.lines.empty()) {
      const auto at = result.text->lines.begin() + static_cast<std::ptrdiff_t>(hunk.position.value_or(0));
      if (text.lines.empty())
        result.text = hunk.to;
      else
        result.text->lines.insert(at, hunk.to.lines.begin(), hunk.to.lines.end());
      continue;
    }

    const bool hides_newline = edit_.hunks_hide_final_newline && alignment.back() == text.size() - 1;
    const bool is_restored = is_backwards && (hides_newline || blanks == Blanks::Ignore) &&
                             restore_exact_text(hunk, alignment, text);
    if (!is_restored && hides_newline && placements[index].is_exact && changes_final_newline(hunk)) {
      hunk.from.has_final_newline = text.has_final_newline;
      hunk.to.has_final_newline = !text.has_final_newline;
    }
    result.text = apply_change(hunk.from, hunk.to, alignment, *result.text);
    if (!result.text) return {};
    if (is_backwards && blanks == Blanks::Ignore && !is_restored) return {.mismatch = Mismatch::NotLogged};
  }
  return result;
}

/// A hunk says where an edit was, but only its replacement has the tabs and the final newline. This takes the
/// replacement back within the hunk's place in `text`, and makes the hunk say exactly that. Returns false if
/// it cannot.
bool EditReplay::restore_exact_text(SoughtHunk& hunk, Alignment& alignment, const TextLines& text) const {
  const std::vector<Difference> differences = find_differences(hunk.from.keys(), hunk.to.keys());
  if (edit_.replacements.size() != 1) return false;
  std::size_t first = differences.empty() ? 0 : differences.front().old_start;
  std::size_t end = differences.empty() ? hunk.from.size() : differences.back().old_end;
  const std::optional<std::size_t> place = place_in_target({first, end}, alignment, text.size());
  if (!place) return false;
  std::size_t start = *place;
  for (; first > 0 && alignment[first - 1] == start - 1; --first) --start;
  while (end < alignment.size() && alignment[end] == start + end - first) ++end;

  const TextLines found = text.slice(start, start + end - first);
  const TextLines expected = hunk.to.slice(first, hunk.to.size() - (hunk.from.size() - end));
  const std::string whole = found.normalized();
  const Replacement& logged = edit_.replacements.front();
  const Replacement replacement =
      without_common_lines(pool_.parse(logged.before).normalized(), pool_.parse(logged.after).normalized());

  const LineKeys expected_keys = keys_of(expected, Blanks::Ignore);
  std::set<std::string> results;
  const auto try_at = [&](std::span<const std::size_t> offsets) {
    std::string result = replace_at(whole, offsets, replacement.after.size(), replacement.before);
    if (keys_of(pool_.parse(result), Blanks::Ignore) == expected_keys) results.insert(std::move(result));
  };
  constexpr std::size_t kMaxTries = 2000;
  for (const std::size_t& offset : offsets_of(replacement.after, whole, 1) | std::views::take(kMaxTries))
    try_at({&offset, 1});
  if (logged.is_everywhere && !replacement.after.empty())
    try_at(offsets_of(replacement.after, whole, replacement.after.size()));
  if (results.size() > 1)
    std::erase_if(results, [&](const std::string& each) {
      return with_spaces_for_tabs(pool_.parse(each)) != with_spaces_for_tabs(expected);
    });
  if (results.size() != 1) return false;

  hunk = {pool_.parse(whole), pool_.parse(*results.begin())};
  alignment.assign(found.size(), std::nullopt);
  for (std::optional<std::size_t>& position : alignment) position = start++;
  return true;
}

}  // namespace wi::changes
