#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "base/fs/path.h"

/// Codex calls a log file a rollout, and a session a thread. A thread begins in one rollout, and each revert
/// starts another.
namespace wi::codex {

/// The parts of a name such as "rollout-2026-03-01T14-05-00-<thread>[_<rollout>].jsonl[.zst]".
struct RolloutName {
  std::string thread_id;
  std::string rollout_id;  ///< It equals `thread_id` in a thread's first file.
};

/// Returns nothing unless `file_name` is a rollout's.
std::optional<RolloutName> parse_rollout_name(std::string_view file_name);

/// Returns `file` without the ending that Codex adds when it compresses a rollout.
std::string_view without_compression_ending(std::string_view file);

/// Returns the id of the rollout that holds the history from before `rollout` began, which may belong to
/// another thread. Returns nothing if it needs no other file or cannot be read.
std::optional<std::string> base_rollout_of(const Path& rollout);

}  // namespace wi::codex
