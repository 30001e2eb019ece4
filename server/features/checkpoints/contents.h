#pragma once

#include <optional>
#include <string>
#include <vector>

#include "features/checkpoints/checkpoint_files.h"
#include "features/checkpoints/decisions.h"
#include "features/checkpoints/landmarks.h"
#include "features/checkpoints/state_file.h"

namespace wi::checkpoints {

/// What a workspace's files say, whoever wrote them.
struct Contents {
  struct Part {
    const Term* heading = nullptr;  ///< One of `term::kStateSections`, or none.
    std::string title;
    std::vector<Note> notes;
  };

  explicit Contents(const CheckpointFiles& files);

  /// Missing files are, and so are untouched starters.
  bool is_empty() const;
  /// Of all the sections with that heading.
  std::vector<Note> notes_in(const Term& heading) const;

  bool has_state = false;
  StateFile state{""};
  Language language = Language::English;
  std::vector<Part> parts;  ///< Of the state file, in its order.
  std::vector<Decision> decisions;
  std::vector<Landmark> landmarks;
  std::vector<std::string> project_todos;  ///< The headings in todos/active.md.
  std::vector<Warning> warnings;           ///< For the files beside the state that cannot be read.
};

}  // namespace wi::checkpoints
