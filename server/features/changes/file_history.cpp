#include "features/changes/file_history.h"

#include <map>
#include <ranges>

namespace wi::changes {
namespace {

SharedText share(TextLines text) {
  return std::make_shared<const TextLines>(std::move(text));
}

/// Most edits begin with the text that the one before left, which then need not be held twice.
SharedText share_unless_same(TextLines text, const SharedText& other) {
  return other && *other == text ? other : share(std::move(text));
}

/// Finds what a write replaced, when only the text after it is logged whole.
void derive_overwritten_text(EditStep& step, const SharedText& previous, LinePool& pool) {
  const FileEdit& edit = step.logged->edit;
  if (edit.hunks.empty() || step.kind == EditKind::Delete) {
    step.before = previous;
    step.is_before_assumed = previous != nullptr;
    return;
  }
  const EditReplay replay(edit, pool);
  const Blanks blanks = replay.blanks_for(*step.after) == Blanks::Ignore || !previous
                            ? replay.blanks_for(*step.after)
                            : replay.blanks_for(*previous);
  const std::optional<TextLines> from_previous = previous ? replay.forwards(*previous) : std::nullopt;
  if (from_previous && keys_of(*from_previous, blanks) == keys_of(*step.after, blanks)) {
    step.before = previous;
    return;
  }
  Replayed replayed = replay.backwards(*step.after);
  step.mismatch = replayed.mismatch == Mismatch::Ambiguous ? Mismatch::Ambiguous : Mismatch::NotLogged;
  if (replayed.text) step.before = share(std::move(*replayed.text));
}

void derive_from_previous(EditStep& step, const SharedText& previous, LinePool& pool) {
  const FileEdit& edit = step.logged->edit;
  // A step that stands for the end of a file that a move overwrote shares its edit with that move.
  const bool is_own_edit = step.path == edit.path;
  if (step.kind == EditKind::Create) step.before = share({});
  if (step.kind == EditKind::Delete) step.after = share({});
  if (!step.before && is_own_edit && edit.text_before)
    step.before = share_unless_same(pool.parse(*edit.text_before), previous);
  if (!step.after && edit.text_after)
    step.after = share_unless_same(pool.parse(*edit.text_after), step.before);
  if (step.is_known()) return;
  if (step.after) return derive_overwritten_text(step, previous, pool);

  const SharedText before = step.before ? step.before : previous;
  if (std::optional<TextLines> after = before ? EditReplay(edit, pool).forwards(*before) : std::nullopt) {
    step.before = before;
    step.after = share(std::move(*after));
  }
}

/// Returns true if the edit could be taken back from `text`, or has been taken back from it already.
bool derive_from_later(EditStep& step, const SharedText& text, LinePool& pool) {
  const EditReplay replay(step.logged->edit, pool);
  Replayed replayed = replay.backwards(*text);
  step.is_exact = replayed.text && replayed.is_exact;
  step.mismatch = replayed.mismatch;
  const bool is_absent = !step.is_exact && (replayed.text || replayed.mismatch == Mismatch::Conflict);
  if (std::optional<TextLines> after = is_absent ? replay.forwards(*text) : std::nullopt) {
    step.before = text;
    step.after = share(std::move(*after));
  } else if (replayed.text) {
    step.before = share(std::move(*replayed.text));
    step.after = text;
  }
  return step.is_known();
}

}  // namespace

std::deque<FileHistory> group_by_file(std::span<const SessionEdit> edits,
                                      const std::function<std::string(const std::string&)>& identify) {
  std::deque<FileHistory> histories;
  std::map<std::string, FileHistory*> by_path;
  for (const SessionEdit& logged : edits) {
    const FileEdit& edit = logged.edit;
    auto node = by_path.extract(identify(edit.path));
    FileHistory& history = node ? *node.mapped() : histories.emplace_back();
    const bool overwrites = edit.kind == EditKind::Create && edit.may_overwrite && node && history.exists();
    history.steps.push_back({&logged, overwrites ? EditKind::Update : edit.kind, edit.path, edit.moved_to});

    FileHistory*& at_path = by_path[identify(history.path())];
    if (at_path != nullptr) {
      if (at_path->exists()) at_path->steps.push_back({&logged, EditKind::Delete, edit.moved_to});
      at_path->is_replaced = true;
    }
    at_path = &history;
  }
  return histories;
}

void derive_texts_forwards(std::span<EditStep> steps, LinePool& pool) {
  SharedText previous;
  for (EditStep& step : steps) {
    if (!step.is_known()) derive_from_previous(step, previous, pool);
    previous = step.kind == EditKind::Delete ? nullptr : step.after;
  }
}

void derive_texts_backwards(std::span<EditStep> steps, SharedText latest, LinePool& pool) {
  for (EditStep& step : steps | std::views::reverse) {
    // An edit that does not fit is passed over, since the edits before it may be in other places.
    if (!step.after && (!latest || !derive_from_later(step, latest, pool))) continue;
    latest = step.kind == EditKind::Create ? nullptr : step.before;
  }
}

}  // namespace wi::changes
