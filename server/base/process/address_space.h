#pragma once

#include <cstddef>

/// Living within a limit on address space (`ulimit -v` or `-d`), which counts what is reserved and never
/// used.
namespace wi::address_space {

/// Makes threads share heaps and, under such a limit, reserve less. Call it before any is started.
void reduce_reservations();

/// How many of `wanted` threads leave most of the space for other things.
std::size_t threads_that_fit(std::size_t wanted);

}  // namespace wi::address_space
