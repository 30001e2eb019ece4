#include <doctest/doctest.h>

#include "base/fs/dir_entry_handle.h"
#include "base/windows/wide.h"
#include "support.h"

namespace wi::test {

TEST_CASE("a path has forward slashes and a capital drive, and its root is a drive or a share") {
  CHECK(Path(R"(c:\Users\我)").native() == "C:/Users/我");
  CHECK(Path(std::filesystem::path(Path("C:/我/😀"))).native() == "C:/我/😀");
  for (const char* path : {"C:/", "c:\\x", R"(\\server\share)", "//server/share/x"})
    CHECK_MESSAGE(Path(path).is_absolute(), std::string(path));
  for (const char* path :
       {"", "x", "C:", "C:x", "/x", "//server", R"(\\?\C:\x)", R"(\\.\pipe\x)", R"(\??\C:\x)"})
    CHECK_MESSAGE(!Path(path).is_absolute(), std::string(path));
  CHECK(Path("C:/a").parent_path().native() == "C:/");
  CHECK(Path("C:/").parent_path().native() == "C:/");
  CHECK(Path("//server/share/a").parent_path().parent_path().native() == "//server/share");
  CHECK(Path("a").parent_path().empty());
}

TEST_CASE("paths are joined, normalized and compared") {
  CHECK((Path("C:/a") / "b").native() == "C:/a/b");
  CHECK((Path("C:/a") / "d:\\b").native() == "D:/b");
  CHECK((Path("C:/a") / "/b").native() == "C:/b");
  CHECK(Path("C:/a/./b/../../../c//d").lexically_normal().native() == "C:/c/d");
  CHECK(Path("a/../../b").lexically_normal().native() == "../b");
  CHECK(Path("C:/A/b/c").lexically_relative("c:/a/d").native() == "../b/c");
  CHECK(Path("C:/a").lexically_relative("D:/a").empty());
  CHECK(Path("a/b.c.d").stem().native() == "b.c");
  CHECK(Path("a.b/.env").extension().empty());
  CHECK(is_within("C:/ÉTÉ/x", "c:/été"));
  CHECK_FALSE(is_within("C:/ws-sibling", "C:/ws"));
}

TEST_CASE("extended paths convert in both directions, and lead to no device") {
  CHECK(windows::to_utf8(windows::extended_path("C:/a/../b")) == R"(\\?\C:\b)");
  CHECK(windows::to_utf8(windows::extended_path("//server/share/b")) == R"(\\?\UNC\server\share\b)");
  for (const char* path : {"NUL", "//./pipe/x", "//?/GLOBALROOT/x"})
    CHECK(windows::extended_path(path).empty());
  CHECK(windows::from_extended_path(LR"(\??\c:\a)").native() == "C:/a");
  CHECK(windows::from_extended_path(LR"(\??\UNC\server\share\a)").native() == "//server/share/a");
  CHECK(windows::from_extended_path(LR"(\??\Volume{1}\a)").native() == "//?/Volume{1}/a");
}

TEST_CASE("a name that Windows reads as something else is not plain") {
  for (const char* name : {"NUL", "nul.txt", "Con .x", "COM1", "lpt².log", "CONIN$", "a:b", "a::$DATA",
                           "C:", "a.", "a ", "...", ".. ", "a\\b", "..\\b", "a*", "a?", "a<", "a\tb"}) {
    CHECK_MESSAGE(!is_plain_path(std::string("folder/") + name), std::string(name));
  }
  for (const char* name : {"null", "console.log", "com10", "a.nul", ".env", " a", "A~1", "中文"})
    CHECK_MESSAGE(is_plain_name(name), std::string(name));
}

}  // namespace wi::test
