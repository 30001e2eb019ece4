#include "base/process/address_space.h"

#include <algorithm>
#include <optional>

#include "base/limits.h"
#include "base/process/platform.h"

#ifdef __GLIBC__
#include <malloc.h>
#include <pthread.h>
#include <sys/resource.h>
#endif

namespace wi::address_space {

// glibc reserves 8 MiB for each thread's stack, and 64 MiB for each of up to eight heaps a core.
#ifdef __GLIBC__

namespace {

/// macOS gives this much stack to every thread but the first.
constexpr std::size_t kSmallStackBytes = 512 * limits::kKiB;

std::optional<std::size_t> limit_in_bytes() {
  rlim_t lowest = RLIM_INFINITY;
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit limit{};
    if (::getrlimit(resource, &limit) == 0) lowest = std::min(lowest, limit.rlim_cur);
  }
  return lowest == RLIM_INFINITY ? std::nullopt : std::optional<std::size_t>(lowest);
}

}  // namespace

void reduce_reservations() {
  // Each heap keeps the most memory that it ever needed, and only one heap per core can be in use at a time.
  ::mallopt(M_ARENA_MAX, limit_in_bytes() ? 1 : static_cast<int>(platform::core_count()));
  if (!limit_in_bytes()) return;
  pthread_attr_t attributes;
  ::pthread_attr_init(&attributes);
  ::pthread_attr_setstacksize(&attributes, kSmallStackBytes);
  ::pthread_setattr_default_np(&attributes);
  ::pthread_attr_destroy(&attributes);
}

std::size_t threads_that_fit(std::size_t wanted) {
  const std::optional<std::size_t> cap = limit_in_bytes();
  return cap ? std::min(wanted, *cap / 4 / kSmallStackBytes) : wanted;
}

#else

void reduce_reservations() {}

std::size_t threads_that_fit(std::size_t wanted) {
  return wanted;
}

#endif

}  // namespace wi::address_space
