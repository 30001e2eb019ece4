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

std::uint64_t fingerprint_up_to(const InputFile& file, std::uint64_t size) {
  const std::uint64_t head = std::min(size, kBytesAtEachEnd);
  const std::uint64_t tail = std::min(size - head, kBytesAtEachEnd);
  return quick_hash(file.read_at(0, head) + file.read_at(size - tail, tail));
}

}  // namespace

LogVersion LogVersion::of(const Path& path, const InputFile& file) {
  return {path, file.status(), fingerprint_up_to(file, file.status().size)};
}

bool LogVersion::was_rewritten(const InputFile& file) const {
  return fingerprint_up_to(file, status.size) != fingerprint;
}

bool LogVersion::is_continued_by(const Path& current_path, const InputFile& file) const {
  return path == current_path.native() && file.status().id == status.id && file.status().size > status.size &&
         fingerprint_up_to(file, status.size) == fingerprint;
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
