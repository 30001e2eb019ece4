#include "history/index/log_version.h"

#include <fmt/format.h>

#include <algorithm>

#include "base/error.h"
#include "base/hash.h"
#include "base/limits.h"

namespace wi {
namespace {

/// A rewrite goes unseen only if it makes the file longer and changes neither end of what was there.
constexpr std::uint64_t kBytesAtEachEnd = 64 * limits::kKiB;

std::uint64_t fingerprint_up_to(const OpenLog& log, std::uint64_t size) {
  const std::uint64_t head = std::min(size, kBytesAtEachEnd);
  const std::uint64_t tail = std::min(size - head, kBytesAtEachEnd);
  return quick_hash(log.last.read_at(0, head) + log.last.read_at(size - tail, tail)) ^ log.earlier_digest;
}

}  // namespace

LogVersion LogVersion::of(const OpenLog& log) {
  const std::uint64_t size = log.last.status().size;
  return {log.path, log.status, size, fingerprint_up_to(log, size)};
}

bool LogVersion::was_rewritten(const OpenLog& log) const {
  return fingerprint_up_to(log, last_source_size) != fingerprint;
}

bool LogVersion::is_continued_by(const OpenLog& log) const {
  return path == log.path.native() && log.status.id == status.id &&
         log.last.status().size > last_source_size && !was_rewritten(log);
}

void retry_while_log_changes(const Path& log, const std::function<bool()>& attempt) {
  constexpr int kMaxAttempts = 20;
  for (int attempts = 0; attempts < kMaxAttempts; ++attempts) {
    if (attempt()) return;
  }
  throw Error(
      ErrorKind::Conflict, "log-changed",
      fmt::format("{} or its index changed during each of {} reads. Ask again.", log.string(), kMaxAttempts));
}

}  // namespace wi
