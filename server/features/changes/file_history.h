#pragma once

#include <deque>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "features/changes/edit_replay.h"
#include "features/changes/session_edits.h"

namespace wi::changes {

/// It is null for a text that is not known. A file that does not exist has an empty text.
using SharedText = std::shared_ptr<const TextLines>;

/// One edit in a file's history.
struct EditStep {
  const SessionEdit* logged = nullptr;
  /// It differs from the logged kind if a creation overwrote a file, or if a move did.
  EditKind kind = EditKind::Update;
  std::string path;
  std::string moved_to;
  SharedText before;
  SharedText after;
  Mismatch mismatch = Mismatch::NotLogged;  ///< It says why a text is not known.
  /// True if the log lacks the text before, so that the one after the previous edit stands in for it.
  bool is_before_assumed = false;
  bool is_exact = true;  ///< False if the file on disk no longer has the edit's lines as they were logged.

  bool is_known() const { return before && after; }
  const std::string& path_after() const { return moved_to.empty() ? path : moved_to; }
};

/// The edits of one file, which may have had several paths.
struct FileHistory {
  std::vector<EditStep> steps;
  bool is_replaced = false;  ///< True if another file was moved over it.

  const std::string& path() const { return steps.back().path_after(); }
  bool exists() const { return steps.back().kind != EditKind::Delete; }
};

/// Sorts edits by file, following moves. `identify` returns the same text for all the paths that lead to one
/// file.
std::deque<FileHistory> group_by_file(std::span<const SessionEdit> edits,
                                      const std::function<std::string(const std::string&)>& identify);

/// Fills in the whole texts that the logs give, and those that follow from an earlier one.
void derive_texts_forwards(std::span<EditStep> steps, LinePool& pool);

/// Fills in more texts, by taking the edits back from each known text. `latest` is the text on disk, or null.
void derive_texts_backwards(std::span<EditStep> steps, SharedText latest, LinePool& pool);

}  // namespace wi::changes
