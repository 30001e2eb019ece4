#include <fcntl.h>
#include <linux/openat2.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>

#include "base/os.h"
#include "posix/random_links.h"

namespace wi::test {
namespace {

FileHandle kernel_resolves_beneath(int folder, const std::string& path) {
  open_how how{.flags = O_PATH | O_CLOEXEC, .resolve = RESOLVE_BENEATH};
  long result = 0;
  do {  // The call fails with EAGAIN if anything on the machine is renamed meanwhile.
    result = ::syscall(SYS_openat2, folder, path.c_str(), &how, sizeof how);
  } while (result < 0 && errno == EAGAIN);
  return FileHandle(static_cast<int>(result));
}

}  // namespace

// The kernel refuses every absolute link, and every path that leaves and comes back. `resolve_beneath` allows
// those that end inside, which a property in posix/walk_test.cpp checks.
TEST_CASE("the walk agrees with openat2's RESOLVE_BENEATH" * doctest::test_suite("containment") *
          doctest::skip(!kernel_resolves_beneath(AT_FDCWD, "."))) {
  int found_count = 0;
  int missing_count = 0;
  int outside_count = 0;
  CHECK(rc::check([&] {
    const Tree tree;
    add_random_links(tree);
    const FileHandle root = os::open_folder(tree.root, os::FolderUse::PassThrough);
    for (int i = 0; i < 50; ++i) {
      const std::string path = random_path(".");
      const auto ours = resolve_beneath({tree.root, tree.root}, path);
      if (const FileHandle theirs = kernel_resolves_beneath(root.get(), path)) {
        ++found_count;
        RC_ASSERT(std::holds_alternative<ResolvedPath>(ours));
        RC_ASSERT(std::get<ResolvedPath>(ours).status.id == os::status_of(theirs)->status.id);
      } else if (errno != EXDEV) {
        ++missing_count;
        RC_ASSERT(std::holds_alternative<ResolveFailure>(ours));
        RC_ASSERT(std::get<ResolveFailure>(ours) == ResolveFailure::Missing);
      } else if (std::holds_alternative<ResolveFailure>(ours)) {
        ++outside_count;
      }
    }
  }));
  CHECK(std::min({found_count, missing_count, outside_count}) > 200);
}

}  // namespace wi::test
