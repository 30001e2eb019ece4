#pragma once

#include <cstddef>

/// These keep the program within a limit on address space (`ulimit -v` or `-d`). Such a limit also counts
/// memory that is reserved and never used.
namespace wi::address_space {

/// Makes threads share heaps and, under a limit, reserve smaller stacks. Call it before any thread is
/// started.
void reduce_reservations();

/// Returns how many of the `wanted` threads can run while leaving most of the address space free.
std::size_t threads_that_fit(std::size_t wanted);

}  // namespace wi::address_space
