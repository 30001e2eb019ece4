#include "tree.h"

namespace wi::test {

TEST_SUITE_BEGIN("containment");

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

TEST_CASE_FIXTURE(Tree, "a link that leaves is refused in the same way whether or not its target exists") {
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

TEST_SUITE_END();

}  // namespace wi::test
