#include <doctest/doctest.h>
#include <rapidcheck.h>
#include <sys/stat.h>

#include <atomic>
#include <thread>

#include "support.h"
#include "workspace/listing.h"
#include "workspace/roots.h"

namespace wi::test {
namespace {

namespace fs = std::filesystem;

/// A root `ws` with `sub/file` in it, beside `outside/secret` and `ws-sibling/secret`.
struct Tree {
  Tree() {
    write_file(root / "sub/file", "inside");
    write_file(top / "outside/secret", "secret");
    write_file(top / "ws-sibling/secret", "secret");
  }

  void link(const std::string& name, const Path& target) const { fs::create_symlink(target, root / name); }

  /// Where `relative` leads from `top`, or the code of the refusal.
  std::string locate(const std::string& relative) const {
    try {
      return territory.locate(top.native() + '/' + relative).path.lexically_relative(top);
    } catch (const Error& error) {
      return error.code();
    }
  }

  TemporaryFolder folder;
  Path top = folder.path();
  Path root = top / "ws";
  Territory territory{{{root, root}}, {}};
};

}  // namespace

TEST_CASE_FIXTURE(Tree, "paths stay beneath the root") {
  CHECK(locate("ws/sub/../sub//./file") == "ws/sub/file");
  CHECK(locate("ws/../ws/sub") == "ws/sub");
  CHECK(locate("ws/missing") == "unreadable");
  CHECK(locate("ws/sub/file/") == "unreadable");
  for (const char* path :
       {"ws/..", "ws/../outside/secret", "ws/sub/../../outside/missing", "ws-sibling/secret", "ws-missing",
        "outside/../ws", "ws/../../../../../../../etc"}) {
    CAPTURE(path);
    CHECK(locate(path) == "forbidden");
  }
  CHECK(locate(std::string("ws/..\0/outside", 14)) == "not-absolute");
}

TEST_CASE_FIXTURE(Tree, "a link works if it stays inside") {
  link("relative", "sub");
  link("absolute", root / "sub");
  link("chain", "relative/../absolute/file");
  link("round-trip", "../ws/sub");
  link("sub/up", "..");
  CHECK(locate("ws/relative/") == "ws/sub");
  CHECK(locate("ws/absolute/file") == "ws/sub/file");
  CHECK(locate("ws/chain") == "ws/sub/file");
  CHECK(locate("ws/chain/") == "unreadable");
  CHECK(locate("ws/round-trip") == "ws/sub");
  CHECK(locate("ws/sub/up/sub/up") == "ws");
}

TEST_CASE_FIXTURE(Tree, "a link that leaves is refused alike, whether or not its target exists") {
  link("relative", "../outside");
  link("absolute", top / "outside");
  link("sibling", top / "ws-sibling");
  link("dangling", top / "nothing");
  link("chain", "relative");
  link("sneaky", root / "../outside");
  link("self", ".");
  for (const char* path : {"relative", "relative/", "relative/.", "absolute/secret", "absolute/missing",
                           "sibling", "dangling", "chain/secret", "sneaky", "self/..", "relative/../ws"}) {
    CAPTURE(path);
    CHECK(locate(std::string("ws/") + path) == "forbidden");
  }
}

TEST_CASE_FIXTURE(Tree, "loops and FIFOs do not hang a listing") {
  link("a", "b");
  link("b", "a");
  REQUIRE(::mkfifo((root / "pipe").c_str(), 0600) == 0);
  CHECK(locate("ws/a") == "unreadable");
  CHECK(list_folder(territory, root.native(), {.limit = 10}).total == 4);
  CHECK_THROWS_AS(list_folder(territory, (root / "pipe").native(), {.limit = 10}), Error);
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
      const Listing listing = list_folder(territory, (root / "swapped").native(), {.limit = 10});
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
    const auto random_path = [&](const std::string& start) {
      const auto name =
          rc::gen::element<std::string>("..", "..", ".", "", "sub", "file", "ws", "outside", "a", "b", "c");
      std::string path = start;
      for (int i = *rc::gen::resize(100, rc::gen::inRange(1, 5)); i > 0; --i) path += '/' + *name;
      return path;
    };
    for (const char* name : {"a", "b", "sub/c", "../outside/a"}) {
      tree.link(name, random_path(*rc::gen::element<std::string>(".", "..", tree.root, tree.top)));
    }

    for (int i = 0; i < 50; ++i) {
      const std::string path = random_path(tree.root);
      const auto result = tree.territory.resolve(path);
      const auto* found = std::get_if<Found>(&result);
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
  RootClaims claims{.incidental = {"/", top, home, top / "alias", agent_home, agent_home / "inner",
                                   home / "project", "relative", top / "missing"},
                    .user_home = home,
                    .agent_homes = {agent_home}};
  const auto admitted = [&] {
    std::vector<Path> paths;
    for (const Boundary& boundary : Roots().admit(claims)) paths.push_back(boundary.spelled);
    return paths;
  };
  CHECK(admitted() == std::vector{home / "project"});
  claims.configured = {home};
  claims.registered = {agent_home};
  CHECK(admitted() == std::vector{home, agent_home, home / "project"});
}

TEST_CASE_FIXTURE(Tree, "a session's folder that becomes a link does not become a way out") {
  Roots roots;
  RootClaims claims{.incidental = {root / "sub"}, .user_home = "/nowhere"};
  SUBCASE("once it has been seen") {
    roots.admit(claims);
  }
  SUBCASE("when it lies in another root") {
    claims.incidental.insert(root);
  }
  SUBCASE("when it lies in a root that is named through a link") {
    fs::create_symlink(root, top / "zz-alias");
    claims.configured = {top / "zz-alias"};
  }
  fs::remove_all(root / "sub");
  link("sub", top / "outside");
  CHECK_THROWS_AS(Territory(roots.admit(claims), {}).locate((root / "sub/secret").native()), Error);
}

}  // namespace wi::test
