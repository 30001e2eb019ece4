// This preloaded library kills the process just before its KILL_AT_WRITE-th write to the database KILL_IN, or to its
// journal. It puts a full stop on stderr for each write that it lets through.
#define _GNU_SOURCE
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

ssize_t pwrite64(int file, const void* bytes, size_t count, off64_t offset) {
  static int writes;
  char link[64];
  char path[4096] = "";
  snprintf(link, sizeof link, "/proc/self/fd/%d", file);
  if (readlink(link, path, sizeof path - 1) > 0 && strstr(path, getenv("KILL_IN"))) {
    if (__atomic_add_fetch(&writes, 1, __ATOMIC_SEQ_CST) == atoi(getenv("KILL_AT_WRITE")))
      kill(getpid(), SIGKILL);
    syscall(SYS_write, STDERR_FILENO, ".", 1);
  }
  return syscall(SYS_pwrite64, file, bytes, count, offset);
}

ssize_t pwrite(int file, const void* bytes, size_t count, off_t offset) {
  return pwrite64(file, bytes, count, offset);
}
