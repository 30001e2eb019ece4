// The only difference between `resolve_beneath` on Linux and on macOS is O_PATH. The linker sends every open
// call here, and if WITHOUT_O_PATH is set the flag is removed, so that Linux can test what macOS runs.
#include <doctest/doctest.h>
#include <fcntl.h>

#include <cstdlib>

#include "base/os.h"
#include "support.h"

namespace {

bool is_without_o_path() {
  static const bool is_set = std::getenv("WITHOUT_O_PATH") != nullptr;
  return is_set;
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" {

int __real_openat(int folder, const char* name, int flags, ...);

int __wrap_openat(int folder, const char* name, int flags, mode_t mode) {
  return __real_openat(folder, name, is_without_o_path() ? flags & ~O_PATH : flags, mode);
}

int __wrap_open(const char* path, int flags, mode_t mode) {
  return __wrap_openat(AT_FDCWD, path, flags, mode);
}

// With _FORTIFY_SOURCE, the compiler calls these two in place of openat and open.
int __wrap___openat_2(int folder, const char* name, int flags) {
  return __wrap_openat(folder, name, flags, 0);
}

int __wrap___open_2(const char* path, int flags) {
  return __wrap_openat(AT_FDCWD, path, flags, 0);
}
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

namespace wi::test {

TEST_CASE("the walk holds its folders with O_PATH, or without, as was asked" *
          doctest::test_suite("containment")) {
  const FileHandle root = os::open_folder("/", os::FolderUse::PassThrough);
  const FileHandle child = os::open_folder(root, "dev", os::FolderUse::PassThrough);
  REQUIRE(child);
  for (const FileHandle* folder : {&root, &child})
    CHECK(((::fcntl(folder->get(), F_GETFL) & O_PATH) == 0) == is_without_o_path());
}

}  // namespace wi::test
