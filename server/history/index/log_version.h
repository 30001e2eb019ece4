#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "agents/open_log.h"

namespace wi {

/// Describes a log at one moment, in enough detail to tell an append from a rewrite without reading it all.
struct LogVersion {
  std::string path;
  FileStatus status;
  std::uint64_t last_source_size = 0;
  /// This is a hash of the last source's first and last bytes, and of the earlier sources' statuses.
  std::uint64_t fingerprint = 0;

  /// Take this before reading the log. A rewrite during the read then shows at the next comparison.
  static LogVersion of(const OpenLog& log);

  bool is_unchanged(const Path& current_path, const FileStatus& current_status) const {
    return status == current_status && path == current_path.native();
  }
  /// True if `log` is this version with more bytes after it.
  bool is_continued_by(const OpenLog& log) const;
  /// True if the `log` that this version describes has since been cut or rewritten, so that a read of it may
  /// have mixed old lines with new.
  bool was_rewritten(const OpenLog& log) const;

  bool operator==(const LogVersion&) const = default;
};

/// Calls `attempt` until it returns true. An attempt fails if the log is rewritten while it is read, or if
/// another process stores its own read first. Throws the Error `log-changed` if that keeps happening.
void retry_while_log_changes(const Path& log, const std::function<bool()>& attempt);

}  // namespace wi
