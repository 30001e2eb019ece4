// These tests try the ways round a path check that exist only on Windows.
#include <algorithm>

#include "app/allowed_paths.h"
#include "base/fs/dir_entry_handle.h"
#include "base/text/text.h"
#include "base/windows/kernel.h"
#include "base/windows/wide.h"
#include "features/files/listing.h"
#include "features/files/preview.h"
#include "tree.h"

namespace wi::test {
namespace {

/// Returns where `path` leads, or the error's code if it is refused.
std::string outcome_of(const AllowedPaths& allowed_paths, const std::string& path) {
  try {
    return allowed_paths.locate(path).path;
  } catch (const Error& error) {
    return error.code();
  }
}

std::string preview_of(const AllowedPaths& allowed_paths, const Path& path) {
  try {
    return files::preview_file(allowed_paths, path.native(), {}).text;
  } catch (const Error& error) {
    return error.code();
  }
}

/// Returns the file's 8.3 name, or its long name on a volume that makes no short ones.
std::string short_name_of(const Path& file) {
  std::wstring path(MAX_PATH, L'\0');
  path.resize(GetShortPathNameW(windows::with_backslashes(file.native()).c_str(), path.data(), MAX_PATH));
  return Path(windows::to_utf8(path)).filename();
}

bool are_there_short_names() noexcept {
  const TemporaryFolder folder;
  return short_name_of(folder.path()) != folder.path().filename().native();
}

}  // namespace

TEST_SUITE_BEGIN("containment");

TEST_CASE_FIXTURE(Tree,
                  "a path may have backslashes and any letter case, and is found as the disk spells it") {
  const std::string typed = windows::to_utf8(windows::with_backslashes(ascii_lowercase(top.native())));
  CHECK(outcome_of(allowed_paths, typed + R"(\WS\Sub\FILE)") == (root / "sub/file").native());
  CHECK(outcome_of(allowed_paths, typed + R"(\ws\sub\..\..\outside\secret)") == "forbidden");
  CHECK(outcome_of(allowed_paths, typed + R"(\WS-sibling\secret)") == "forbidden");
  const files::Listing listing = files::list_folder(allowed_paths, typed + R"(\ws\sub)", {.limit = 10});
  CHECK(listing.entries.at(0).path == Path(typed + "/ws/sub/file").native());
  CHECK(canonical_folder(typed + R"(\WS\SUB)") == root / "sub");
}

TEST_CASE_FIXTURE(Tree, "devices, streams, wildcards, and final dots and spaces lead nowhere") {
  for (const char* name : {"NUL", "sub/con.txt", "sub/COM1", "sub/file:stream", "sub/file::$DATA",
                           "sub::$INDEX_ALLOCATION/file", "sub/file.", "sub/file ", "sub./file", "sub/fil?",
                           "sub/*", ".. /outside/secret", ".../outside/secret"}) {
    CAPTURE(std::string(name));
    CHECK(locate(std::string("ws/") + name) == "unreadable");
    CHECK_THROWS_AS(DirEntryHandle::make(root, name), std::system_error);
  }
  CHECK_THROWS_AS(DirEntryHandle::make(root, R"(..\outside\new)"), std::system_error);
  CHECK_THROWS_AS(
      DirEntryHandle::make(root, "sub/file").rename_to(DirEntryHandle::make(root, "x").sibling("a:b")),
      std::system_error);
  CHECK_THROWS_AS(InputFile("NUL"), std::system_error);
}

TEST_CASE_FIXTURE(Tree, "no other form of path reaches a root, and no share is one unless it is asked for") {
  const std::string without_drive = root.native().substr(2);
  for (const char* prefix : {R"(\\?\)", R"(\\.\)", R"(\??\)", "/"})
    CHECK(outcome_of(allowed_paths, prefix + root.native()) == "not-absolute");
  CHECK(outcome_of(allowed_paths, without_drive) == "not-absolute");
  CHECK(outcome_of(allowed_paths, "Q:" + without_drive) == "forbidden");

  // This path goes through the local machine's administrative share of the drive.
  const Path shared = "//localhost/" + root.native().substr(0, 1) + "$" + without_drive;
  CHECK(outcome_of(allowed_paths, shared) == "forbidden");
  CHECK(RootPolicy().admit({.incidental = {shared}, .user_home = "Q:/nowhere"}).empty());
  REQUIRE_MESSAGE(status_of(shared), "this needs an administrator");
  const AllowedPaths on_share(RootPolicy().admit({.configured = {shared}, .user_home = "Q:/nowhere"}), {});
  CHECK(preview_of(on_share, shared / "sub/file") == "inside");
  CHECK(preview_of(on_share, shared / "../outside/secret") == "forbidden");
}

TEST_CASE_FIXTURE(Tree, "a junction works if it stays inside, and is never written through") {
  DirEntryHandle::make(root, "in").make_link(ascii_lowercase((root / "sub").native()));
  DirEntryHandle::make(root, "out").make_link(top / "outside");
  DirEntryHandle::make(root, "sibling").make_link(top / "ws-sibling");
  link("share", "//localhost/nothing/ws");
  link("rooted", root.native().substr(2));
  link("loop", "loop");
  CHECK(locate("ws/in/file") == "ws/sub/file");
  CHECK(locate("ws/loop") == "unreadable");
  for (const char* path :
       {"ws/out", "ws/OUT/secret", "ws/out/missing", "ws/sibling/secret", "ws/share", "ws/rooted"})
    CHECK_MESSAGE(locate(path) == "forbidden", std::string(path));

  CHECK_FALSE(Folder::open_without_links(root / "in"));
  CHECK_THROWS_AS(DirEntryHandle::make(root, "out/new"), std::system_error);
  const DirEntryHandle out = DirEntryHandle::make(root, "out");
  CHECK(out.status()->kind == FileKind::Link);
  CHECK(out.link_target() == (top / "outside").native());
  out.remove();
  CHECK_FALSE(out.status());
  CHECK(status_of(top / "outside/secret"));
}

TEST_CASE_FIXTURE(Tree, "letter case does not get round the checks for credentials and secrets") {
  write_file(root / "auth.json", "credential");
  write_file(root / ".ssh/key", "secret");
  const AllowedPaths guarded({{root, root}}, {root / "AUTH.json"});
  CHECK(preview_of(guarded, root / "Auth.JSON") == "forbidden");
  CHECK(preview_of(guarded, root / ".SSH/key") == "secret-file");
  const files::Listing listing = files::list_folder(guarded, root.native(), {.limit = 10});
  CHECK(std::ranges::count(listing.entries, "auth.json", &files::ListedEntry::name) == 0);
}

TEST_CASE_FIXTURE(Tree, "short names do not get round the checks for credentials and secrets" *
                            doctest::skip(!are_there_short_names())) {
  for (const char* name : {"long-credentials.txt", "secrets.json", ".gnupg/key", "harmless notes.text"})
    write_file(root / name, "text");
  const AllowedPaths guarded({{root, root}}, {root / "long-credentials.txt"});
  const auto shortened = [&](const char* name) {
    const std::string alias = short_name_of(root / name);
    REQUIRE(alias.find('~') != std::string::npos);
    return root / alias;
  };
  CHECK(preview_of(guarded, shortened("harmless notes.text")) == "text");
  CHECK(preview_of(guarded, shortened("long-credentials.txt")) == "forbidden");
  CHECK(preview_of(guarded, shortened("secrets.json")) == "secret-file");
  CHECK(preview_of(guarded, shortened(".gnupg") / "key") == "secret-file");
  // A short name must not let the home folder become a root.
  CHECK(RootPolicy().admit({.incidental = {shortened(".gnupg")}, .user_home = root / ".gnupg"}).empty());
}

TEST_SUITE_END();

}  // namespace wi::test
