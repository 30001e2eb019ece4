#pragma once

#include "support.h"

/// These generators may be called only inside a RapidCheck property, except for `add_lines`.
namespace wi::test {

constexpr std::size_t kKindsOfLine = 16;

std::size_t pick_below(std::size_t end);

/// Adds the kind of line that `choice` stands for. `context` holds the sequence numbers of the messages that
/// the model sees.
void add_lines(DshLog& log, std::vector<std::int64_t>& context, std::size_t choice);

/// Returns a log with lines of any kind in any order. If it is compressed, some of its frames may be damaged.
std::string random_log(bool is_compressed);

}  // namespace wi::test
