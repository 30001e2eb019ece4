#include "features/changes/net_change.h"

#include <algorithm>
#include <ranges>

#include "features/changes/fragments.h"

namespace wi::changes {
namespace {

using StepSpan = std::span<const EditStep* const>;

TextLines with_line_ends_of(TextLines text, const TextLines* on_disk) {
  if (on_disk == nullptr) return text;
  text.has_bom |= on_disk->has_bom && !text.lines.empty();
  const auto has_cr = [](const TextLines& each) {
    return std::ranges::any_of(each.lines, &TextLine::has_cr);
  };
  if (has_cr(text) || !has_cr(*on_disk)) return text;
  const Alignment alignment = align(text.keys(), on_disk->keys());
  bool is_crlf = on_disk->lines.front().has_cr;
  for (std::size_t line = 0; line < text.size(); ++line) {
    if (alignment[line]) is_crlf = on_disk->lines[*alignment[line]].has_cr;
    text.lines[line].has_cr = is_crlf;
  }
  return text;
}

/// Nothing of a file outlasts its deletion, so the text before that needs no merge.
std::optional<TextLines> without_steps(std::optional<TextLines> text, StepSpan steps) {
  bool is_absent = false;
  for (const EditStep* step : steps | std::views::reverse) {
    text = is_absent || step->kind == EditKind::Delete ? *step->before
                                                       : merge_change(*step->after, *step->before, *text);
    if (!text || (step->kind == EditKind::Create && !text->lines.empty())) return std::nullopt;
    is_absent = step->kind == EditKind::Create;
  }
  return text;
}

std::optional<TextLines> with_steps(std::optional<TextLines> text, StepSpan steps) {
  for (const EditStep* step : steps) {
    text = step->kind == EditKind::Update ? merge_change(*step->before, *step->after, *text) : *step->after;
    if (!text) break;
  }
  return text;
}

void add_up_whole_texts(StepSpan steps, const TextLines* on_disk, NetChange& change) {
  // A text that an edit wrote whole is logged with its own line ends.
  const bool is_as_written = steps.back()->logged->edit.text_after.has_value();
  change.after = with_line_ends_of(*steps.back()->after, is_as_written ? nullptr : on_disk);
  change.before = without_steps(change.after, steps);
  if (!change.before) {
    change.before = with_line_ends_of(*steps.front()->before, is_as_written ? nullptr : on_disk);
    std::optional<TextLines> after = with_steps(change.before, steps);
    if (after)
      change.after = std::move(after);
    else
      change.notes.insert(DiffNote::OtherChanges);
  }
  change.hunks = make_hunks(change.before->bytes(), change.after->bytes());
}

/// A step with whole texts gives its differences, each with one line of context.
std::vector<SoughtHunk> hunks_between(const TextLines& before, const TextLines& after) {
  std::vector<SoughtHunk> hunks;
  for (const Difference& each : find_differences(before.keys(), after.keys())) {
    const std::size_t leading = each.old_start > 0 ? 1 : 0;
    const std::size_t trailing = each.old_end < before.size() ? 1 : 0;
    hunks.push_back({before.slice(each.old_start - leading, each.old_end + trailing),
                     after.slice(each.new_start - leading, each.new_end + trailing),
                     each.old_start - leading});
  }
  return hunks;
}

void add_up_fragments(StepSpan steps, LinePool& pool, NetChange& change) {
  Fragments fragments(pool);
  for (const EditStep* step : steps) {
    const FileEdit& edit = step->logged->edit;
    if (!edit.hunks.empty() && step->kind == EditKind::Update) {
      fragments.add_hunks(EditReplay(edit, pool).hunks());
    } else if (step->is_known()) {
      fragments.add_hunks(hunks_between(*step->before, *step->after));
    } else if (!step->after) {
      for (const Replacement& replacement : edit.replacements) fragments.add_replacement(replacement);
      if (edit.replacements.empty() && edit.moved_to.empty()) change.notes.insert(DiffNote::NotLogged);
    }
  }
  if (fragments.has_partial_lines()) change.notes.insert(DiffNote::PartialLines);
  change.hunks = fragments.diff();
}

/// True if the step replaced the whole file, and the log says nothing of what was there.
bool has_lost_old_text(const EditStep* step) {
  return step->after && !step->before && (step->logged->edit.hunks.empty() || step->kind == EditKind::Delete);
}

}  // namespace

std::size_t NetChange::count_of(char mark) const {
  std::size_t count = 0;
  for (const DiffHunk& hunk : hunks) count += hunk.count_of(mark);
  return count;
}

NetChange net_change_of(StepSpan steps, const TextLines* on_disk, LinePool& pool) {
  NetChange change;
  if (steps.front()->kind != EditKind::Create) change.old_path = steps.front()->path;
  if (steps.back()->kind != EditKind::Delete) change.new_path = steps.back()->path_after();
  if (!change.old_path && !change.new_path) return {.before = TextLines(), .after = TextLines()};
  if (steps.front()->is_before_assumed) change.notes.insert(DiffNote::OldTextAssumed);

  if (std::ranges::all_of(steps, &EditStep::is_known)) {
    add_up_whole_texts(steps, on_disk, change);
  } else if (std::ranges::any_of(steps, has_lost_old_text)) {
    if (change.old_path) change.notes.insert(DiffNote::OldTextUnknown);
    const auto latest = std::ranges::find_if(steps | std::views::reverse,
                                             [](const EditStep* step) { return step->after != nullptr; });
    change.hunks = make_hunks("", (*latest)->after->bytes());
    if (*latest != steps.back()) change.notes.insert(DiffNote::NotLogged);
  } else {
    add_up_fragments(steps, pool, change);
  }
  // Two spellings of one path are no move.
  if (change.old_path && change.new_path &&
      std::ranges::all_of(steps, [](const EditStep* step) { return step->moved_to.empty(); }))
    change.old_path = change.new_path;
  return change;
}

}  // namespace wi::changes
