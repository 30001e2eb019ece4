#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/parameters.h"
#include "app/service.h"
#include "base/json.h"
#include "base/text/line_diff.h"
#include "features/storage/report.h"

namespace wi::changes {

/// What an undo did or, in a preview, would do.
struct UndoReport {
  struct File {
    std::string name;
    bool exists_now = true;
    bool exists_afterwards = true;
    std::vector<DiffHunk> hunks;  ///< It is empty for a secret file.
  };
  using Problem = storage::OperationReport::Problem;

  bool is_preview = true;
  std::string folder;
  std::vector<File> files;
  std::vector<Problem> skipped;
  std::vector<Problem> failed;  ///< With any of these, nothing is changed.
  std::vector<Warning> warnings;
  std::string plan;      ///< It is a checksum of all that would be replaced and written.
  std::string trash_id;  ///< `trash restore` takes it.
  std::string message_for_agent;

  std::optional<Error> failure() const;
};

/// Takes back an entry's edits, or those of some files, and keeps all other work. Reads the parameters
/// `entry`, `paths`, `evenIfOpen`, `force` and `plan`.
UndoReport undo(Service& service, const std::string& session_id, const Parameters& parameters);

Json undo_json(const UndoReport& report);

}  // namespace wi::changes
