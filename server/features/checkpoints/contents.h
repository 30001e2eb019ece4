#pragma once

#include <optional>
#include <string>
#include <vector>

#include "features/checkpoints/checkpoint_files.h"
#include "features/checkpoints/decisions.h"
#include "features/checkpoints/landmarks.h"
#include "features/checkpoints/state_file.h"

namespace wi::checkpoints {

/// Holds what a workspace's checkpoint files say, whoever wrote them.
struct Contents {
  struct StateSection {
    /// It is one of `term::kStateSections`, or null for a section that someone has added.
    const Term* heading = nullptr;
    std::string title;
    std::vector<ParsedLine> lines;
  };

  Contents() = default;
  explicit Contents(const CheckpointFiles& files);

  /// True if no file holds anything but its starter text.
  bool is_empty() const;
  /// Returns the lines of all the sections that have this heading.
  std::vector<ParsedLine> lines_in(const Term& heading) const;

  bool has_state = false;
  StateFile state{""};
  Language language = Language::English;
  std::vector<StateSection> state_sections;  ///< These are the state file's sections, in its order.
  std::vector<Decision> decisions;
  std::vector<Landmark> landmarks;
  std::vector<std::string> project_todos;  ///< These are the to-dos' headings in todos/active.md.
  /// A file that cannot be read adds a warning, except for the state file, which throws.
  std::vector<Warning> warnings;
};

}  // namespace wi::checkpoints
