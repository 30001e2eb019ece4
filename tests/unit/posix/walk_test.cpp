#include <rapidcheck.h>
#include <sys/stat.h>

#include <atomic>
#include <thread>

#include "app/allowed_paths.h"
#include "features/files/listing.h"
#include "posix/random_links.h"

namespace wi::test {

namespace fs = std::filesystem;

void make_symbolic_link(const Path& link, const Path& target) {
  fs::create_symlink(target, link);
}

TEST_SUITE_BEGIN("containment");

TEST_CASE_FIXTURE(Tree, "loops and FIFOs do not hang a listing") {
  link("a", "b");
  link("b", "a");
  REQUIRE(::mkfifo((root / "pipe").c_str(), 0600) == 0);
  CHECK(locate("ws/a") == "unreadable");
  CHECK(files::list_folder(allowed_paths, root.native(), {.limit = 10}).total == 4);
  CHECK_THROWS_AS(files::list_folder(allowed_paths, (root / "pipe").native(), {.limit = 10}), Error);
}

TEST_CASE_FIXTURE(Tree, "a folder swapped for a link mid-request never shows the outside") {
  link("evil", "../outside");
  std::jthread swapper([this](const std::stop_token& stop) {
    while (!stop.stop_requested()) {
      for (const char* name : {"sub", "evil"}) {
        fs::rename(root / name, root / "swapped");
        std::this_thread::yield();
        fs::rename(root / "swapped", root / name);
      }
    }
  });

  for (int listed = 0, refused = 0; listed < 300 || refused < 300;) {
    try {
      const files::Listing listing =
          files::list_folder(allowed_paths, (root / "swapped").native(), {.limit = 10});
      REQUIRE(listing.entries.at(0).name == "file");
      ++listed;
    } catch (const Error& error) {
      if (error.code() == "forbidden") ++refused;
    }
    std::this_thread::yield();
  }
}

TEST_CASE("no path through any links escapes, and whatever is found is what the system would find") {
  std::atomic<int> found_count = 0;
  CHECK(rc::check([&] {
    const Tree tree;
    add_random_links(tree);
    for (int i = 0; i < 50; ++i) {
      const std::string path = random_path(tree.root);
      const auto result = tree.allowed_paths.resolve(path);
      const auto* found = std::get_if<ResolvedPath>(&result);
      if (found == nullptr) continue;
      ++found_count;
      const Path real = fs::canonical(path);
      RC_ASSERT(found->path.native() == real.native());
      RC_ASSERT(found->status.id == status_of(real)->id);
      RC_ASSERT((real.native() + '/').starts_with(tree.root.native() + '/'));
    }
  }));
  CHECK(found_count > 300);
}

TEST_CASE_FIXTURE(Tree, "the home folder and the agents' homes are roots only when asked for") {
  const Path home = top / "outside/me";
  const Path agent_home = home / ".agent";
  fs::create_directories(agent_home / "inner");
  fs::create_directories(home / "project");
  fs::create_symlink(home, top / "alias");
  RootCandidates candidates{.incidental = {"/", top, home, top / "alias", agent_home, agent_home / "inner",
                                           home / "project", "relative", top / "missing"},
                            .user_home = home,
                            .agent_homes = {agent_home}};
  const auto admitted = [&] {
    std::vector<Path> paths;
    for (const RootFolder& each : RootPolicy().admit(candidates)) paths.push_back(each.as_given);
    return paths;
  };
  CHECK(admitted() == std::vector{home / "project"});
  candidates.configured = {home};
  candidates.registered = {agent_home};
  CHECK(admitted() == std::vector{home, agent_home, home / "project"});
}

TEST_CASE_FIXTURE(Tree, "a session's folder that becomes a link does not become a way out") {
  RootPolicy roots;
  RootCandidates candidates{.incidental = {root / "sub"}, .user_home = "/nowhere"};
  SUBCASE("once it has been seen") {
    roots.admit(candidates);
  }
  SUBCASE("when it lies in another root") {
    candidates.incidental.insert(root);
  }
  SUBCASE("when it lies in a root that is named through a link") {
    fs::create_symlink(root, top / "zz-alias");
    candidates.configured = {top / "zz-alias"};
  }
  fs::remove_all(root / "sub");
  link("sub", top / "outside");
  CHECK_THROWS_AS(AllowedPaths(roots.admit(candidates), {}).locate((root / "sub/secret").native()), Error);
}

TEST_SUITE_END();

}  // namespace wi::test
