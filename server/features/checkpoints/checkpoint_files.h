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

constexpr std::string_view kCheckpointFolder = "_project_specs/session/";
constexpr const char* kStatePath = "_project_specs/session/current-state.md";
constexpr const char* kDecisionsPath = "_project_specs/session/decisions.md";
constexpr const char* kLandmarksPath = "_project_specs/session/code-landmarks.md";
constexpr const char* kArchivePath = "_project_specs/session/archive";
constexpr const char* kTodosPath = "_project_specs/todos/active.md";

/// Returns the language of decisions.md, else that of code-landmarks.md, else English. The arguments are the
/// texts of those files.
Language language_of_other_files(const std::string& decisions, const std::string& landmarks);

/// One workspace's checkpoint files, named by paths relative to it. A link is followed only while it stays
/// inside the workspace. The methods throw the Errors `forbidden`, `bad-file` and `checkpoint-failed`.
class CheckpointFiles {
 public:
  explicit CheckpointFiles(RootFolder workspace) : workspace_(std::move(workspace)) {}

  const RootFolder& workspace() const { return workspace_; }

  /// Returns nothing if the file does not exist.
  std::optional<std::string> read(const std::string& path) const;
  /// Returns the names of the Markdown files in archive/, the latest first.
  std::vector<std::string> archive_names() const;
  /// Chooses the language for a file that does not show its own: `wanted`, or else that of the other files.
  Language language(std::optional<Language> wanted) const;

  /// Applies the changes that `plan` returns, each atomically, and returns those that altered a file. If
  /// someone edits a file meanwhile, it calls `plan` again.
  std::vector<FileChange> write(const std::function<std::vector<FileChange>()>& plan) const;

 private:
  std::string without_links(const std::string& path) const;

  RootFolder workspace_;
};

}  // namespace wi::checkpoints
