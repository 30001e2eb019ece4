#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/fs/folder.h"
#include "base/json.h"
#include "base/process/threads.h"
#include "features/storage/inventory.h"

namespace wi::storage {

/// What an operation did or, in a preview, what it would do.
struct OperationReport {
  struct File {
    std::string path;
    std::uint64_t bytes = 0;
  };

  /// The files and rows of one `SessionFiles` that the operation handled.
  struct Handled {
    std::string agent;
    std::string id;
    std::string title;
    std::vector<File> files;
    std::vector<std::string> records;  ///< Each database row is given as the name of the file that holds it.
    std::string undo_of;  ///< It is the session's id, if these are the files that an undo replaced.

    void add_rows(const RowCounts& counts);
  };

  /// Why something was skipped or failed.
  struct Problem {
    std::string subject;  ///< The subject is a session's id, an agent's name or a path.
    std::string code;
    std::string reason;  ///< The reason is a clause, without a capital or a full stop.
    std::string title;   ///< It is set if the subject is a session that has one.
  };

  bool is_preview = false;
  bool uses_trash = false;
  std::vector<Handled> handled;
  std::vector<Problem> skipped;  ///< These were left alone on purpose, which is not a failure.
  std::vector<Problem> failed;   ///< Any entry here means that the operation is unfinished.
  std::vector<Warning> warnings;

  /// Adds `files` to `handled`, unless it is empty.
  void add(const SessionFiles& files);
  /// Adds `warning`, unless an equal one is there.
  void warn_once(const Warning& warning);
  /// Runs `work`. If that throws an Error or a std::system_error, adds it to `failed` and returns false.
  bool attempt(const std::string& subject, const std::function<void()>& work);

  /// Turns a preview into the report of the real operation, with nothing handled yet.
  void end_preview();
  /// Runs `work` on each of `file_sets`, and returns the report. This report must be their preview.
  OperationReport execute(std::span<const SessionFiles> file_sets, Progress& progress,
                          const std::function<void(const SessionFiles&)>& work) const;

  DiskUsage disk_usage() const;
  /// Returns a checksum of the handled paths and rows, which the API calls the `plan`.
  std::string digest() const;
};

DiskUsage disk_usage_of(const OperationReport::Handled& handled);

/// Whether the user has agreed to an operation that removes files.
struct Confirmation {
  bool is_forced = false;  ///< Without force, the operation only previews.
  std::string plan;        ///< The digest of the preview that the user agreed to, or empty to accept any.

  /// True if the operation may do what `preview` shows. Throws `plan-changed` if it is forced with the plan
  /// of a different preview.
  bool allows(const OperationReport& preview) const;
};

/// Returns text such as `"Fix the build" (4f2a9c1e)`, or only the id if there is no title.
std::string titled_name(const std::string& id, const std::string& title);

Json problem_json(const OperationReport::Problem& problem);

/// Returns the first failure as an Error. Returns nothing for a preview, or if nothing failed.
std::optional<Error> failure_of(const OperationReport& report);
/// The JSON includes `error` if `failure_of` returns one.
Json report_json(const OperationReport& report);

}  // namespace wi::storage
