#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "features/storage/agent_storage.h"
#include "features/storage/report.h"

/// An undo changes files of a workspace, and keeps what it replaces in an entry of the trash. Every later
/// release must read such an entry: docs/stored-formats.md#files-that-an-undo-replaced gives the format.
namespace wi::storage {

constexpr const char* kUndoManifestName = "undo.json";

struct FileReplacement {
  std::string path;                   ///< It is relative to the workspace, and has no links.
  std::optional<std::string> before;  ///< It is unset if the file does not exist.
  std::optional<std::string> after;   ///< It is unset if the file is to be removed.
  /// A file that has to be created gets these, or else the system's default.
  std::optional<std::uint32_t> permissions;
};

/// An entry of the trash that holds the files that one undo replaced.
struct ReplacedFiles {
  struct File {
    std::string path;
    bool existed_before = false;
    bool exists_after = false;
    std::optional<std::uint32_t> permissions;
  };

  std::string id;
  std::string session_id;
  std::string agent;
  std::string title;
  Path workspace;
  Time created_at = 0;
  std::vector<File> files;
  Path folder;

  /// Throws `bad-manifest` and std::system_error.
  static ReplacedFiles read(const DirEntryHandle& manifest);
  /// Lists the copies of the files as they were before the undo.
  OperationReport::Handled contents() const;
};

/// Copies the files to the trash and then replaces them all, or none. Returns the new entry's id. Of `entry`,
/// only the session, agent, title and workspace are used. Hold `StorageContext::lock`. Throws `plan-changed`
/// if a file no longer holds `before`, and `file-system`.
std::string replace_through_trash(const StorageContext& context, ReplacedFiles entry,
                                  std::span<const FileReplacement> replacements);

/// Puts back all of an entry's files, or none, and keeps the changes that were made to them since. Throws
/// `conflict` and `file-system`.
OperationReport::Handled restore_replaced_files(const ReplacedFiles& entry);

}  // namespace wi::storage
