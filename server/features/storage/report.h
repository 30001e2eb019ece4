#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "base/fs/folder.h"
#include "base/process/threads.h"
#include "features/storage/inventory.h"

namespace wi::storage {

/// What an operation did, or would do.
struct OperationReport {
  struct File {
    std::string path;
    std::uint64_t bytes = 0;
  };

  struct Handled {
    std::string agent;
    std::string id;
    std::string title;
    std::vector<File> files;
    std::vector<std::string> records;  ///< The file that each is in.
  };

  struct Remark {
    std::string subject;  ///< A session's id or a path.
    std::string code;
    std::string reason;  ///< The end of a sentence.
  };

  bool is_preview = false;
  bool uses_trash = false;
  std::vector<Handled> handled;
  std::vector<Remark> skipped;  ///< Left as it is, for a good reason.
  std::vector<Remark> failed;   ///< So the job is not finished.
  std::vector<Warning> warnings;

  /// Unless it is empty.
  void add(const SessionFiles& parcel);
  /// Returns false, and notes why, if `work` fails for a file or a database.
  bool attempt(const std::string& subject, const std::function<void()>& work);

  /// Makes a preview into the report of the work itself, with nothing done yet.
  void begin();
  /// The report of doing `work` to each of `parcels`, which this is the preview of.
  OperationReport carry_out(std::span<const SessionFiles> parcels, Progress& progress,
                            const std::function<void(const SessionFiles&)>& work) const;

  DiskUsage disk_usage() const;
  /// The same for two reports about the same files and rows.
  std::string digest() const;
};

DiskUsage disk_usage_of(const OperationReport::Handled& handled);

/// How far an operation that removes things may go.
struct Consent {
  bool is_forced = false;  ///< Or else it only previews.
  std::string plan;        ///< If given, the digest of the preview that was agreed to.

  /// Whether to go on from `preview`. Throws `plan-changed`.
  bool allows(const OperationReport& preview) const;
};

}  // namespace wi::storage
