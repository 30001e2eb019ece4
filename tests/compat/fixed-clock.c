// When this library is preloaded, the time of day is always FIXED_TIME, in seconds since 1970. Timers still run.
#define _GNU_SOURCE
#include <stdlib.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

int clock_gettime(clockid_t clock, struct timespec* time) {
  if (clock != CLOCK_REALTIME) return (int)syscall(SYS_clock_gettime, clock, time);
  *time = (struct timespec){.tv_sec = atoll(getenv("FIXED_TIME"))};
  return 0;
}
