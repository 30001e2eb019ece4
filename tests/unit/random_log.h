#pragma once

#include "support.h"

/// For use inside a property.
namespace wi::test {

constexpr std::size_t kKindsOfLine = 16;

std::size_t pick_below(std::size_t end);

/// Adds the kind of line that `choice` stands for. `context` holds the seqs that the model sees.
void add_lines(DshLog& log, std::vector<std::int64_t>& context, std::size_t choice);

/// Lines of any kind in any order. If compressed, some of its frames may be damaged.
std::string random_log(bool is_compressed);

}  // namespace wi::test
