// This preloaded library kills the process just before its KILL_AT_STEP-th change to the disk.
#define _GNU_SOURCE
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

static void step(void) {
  static int steps;
  if (__atomic_add_fetch(&steps, 1, __ATOMIC_SEQ_CST) == atoi(getenv("KILL_AT_STEP")))
    kill(getpid(), SIGKILL);
}

// The steps within our own databases are SQLite's business, and would be most of all steps.
static int is_apps_database(const char* path) {
  return (strstr(path, ".vscdb") || strstr(path, "workbuddy.db")) && !strstr(path, "-shm");
}

int renameat2(int from_folder, const char* from, int to_folder, const char* to, unsigned flags) {
  step();
  return syscall(SYS_renameat2, from_folder, from, to_folder, to, flags);
}

int unlinkat(int folder, const char* name, int flags) {
  step();
  return syscall(SYS_unlinkat, folder, name, flags);
}

int unlink(const char* path) {
  if (is_apps_database(path)) step();
  return syscall(SYS_unlinkat, AT_FDCWD, path, 0);
}

int mkdirat(int folder, const char* name, mode_t mode) {
  step();
  return syscall(SYS_mkdirat, folder, name, mode);
}

int openat(int folder, const char* name, int flags, ...) {
  va_list rest;
  va_start(rest, flags);
  const mode_t mode = flags & O_CREAT ? va_arg(rest, mode_t) : 0;
  va_end(rest);
  if (flags & O_CREAT) step();
  return syscall(SYS_openat, folder, name, flags, mode);
}

ssize_t write(int file, const void* bytes, size_t count) {
  struct stat status;
  if (fstat(file, &status) == 0 && S_ISREG(status.st_mode)) step();
  return syscall(SYS_write, file, bytes, count);
}

ssize_t pwrite64(int file, const void* bytes, size_t count, off64_t offset) {
  char link[64];
  char path[4096] = "";
  snprintf(link, sizeof link, "/proc/self/fd/%d", file);
  if (readlink(link, path, sizeof path - 1) > 0 && is_apps_database(path)) step();
  return syscall(SYS_pwrite64, file, bytes, count, offset);
}

ssize_t pwrite(int file, const void* bytes, size_t count, off_t offset) {
  return pwrite64(file, bytes, count, offset);
}

// A killed process loses nothing that it has written, so a sync is no step and need not take time.
int fsync(int file) {
  return 0;
}
int fdatasync(int file) {
  return 0;
}
