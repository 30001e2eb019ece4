#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/fs/atomic_write.h"
#include "base/fs/containment.h"
#include "features/checkpoints/vocabulary.h"

namespace wi::checkpoints {

constexpr std::string_view kNotebookFolder = "_project_specs/session/";
constexpr const char* kStatePath = "_project_specs/session/current-state.md";
constexpr const char* kDecisionsPath = "_project_specs/session/decisions.md";
constexpr const char* kLandmarksPath = "_project_specs/session/code-landmarks.md";
constexpr const char* kArchivePath = "_project_specs/session/archive";
constexpr const char* kTodosPath = "_project_specs/todos/active.md";

/// Given the texts of those two files, for when the state's does not show a language.
Language language_of_side_files(const std::string& decisions, const std::string& landmarks);

/// One workspace's checkpoint files, by their paths from it. A link is followed only while it stays inside.
/// All of it throws Error: `forbidden`, `bad-file` or `checkpoint-failed`.
class CheckpointFiles {
 public:
  explicit CheckpointFiles(RootFolder workspace) : workspace_(std::move(workspace)) {}

  const RootFolder& workspace() const { return workspace_; }

  /// Empty if there is none.
  std::optional<std::string> read(const std::string& path) const;
  /// The names of the Markdown files in archive/, the latest first.
  std::vector<std::string> archive_names() const;
  /// For a file that does not show its own: the one that is asked for, else that of the others.
  Language language(std::optional<Language> wanted) const;

  /// Writes what `plan` returns, each file at once, and returns that. If someone edits a file meanwhile, it
  /// plans again.
  std::vector<FileChange> write(const std::function<std::vector<FileChange>()>& plan) const;

 private:
  std::string without_links(const std::string& path) const;

  RootFolder workspace_;
};

}  // namespace wi::checkpoints
