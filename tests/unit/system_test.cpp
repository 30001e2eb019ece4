// These tests check what base/ promises on every system.
#include <doctest/doctest.h>

#include <memory>

#include "base/calendar.h"
#include "base/fs/atomic_write.h"
#include "base/fs/folder.h"
#include "base/process/platform.h"
#include "base/text/text.h"
#include "support.h"

namespace wi::test {
namespace {

struct TemporaryFiles {
  DirEntryHandle entry(std::string_view relative) const { return DirEntryHandle::make(top, relative); }
  std::string content_of(std::string_view relative) const {
    return InputFile(top / relative).read_at(0, 100);
  }

  TemporaryFolder folder;
  Path top = folder.path();
};

}  // namespace

TEST_CASE_FIXTURE(TemporaryFiles, "a new file appears whole or not at all, and replaces only when told to") {
  const std::string name = "文件夹/naïve 😀.txt";
  const auto start_file = [&](std::string_view content) {
    auto file = std::make_unique<AtomicFile>(entry(name));
    file->write(content);
    return file;
  };
  start_file("abandoned");
  CHECK(entries_of(top / "文件夹").empty());
  CHECK(start_file("one\r\ntwo\n\x1a")->commit());
  CHECK_FALSE(start_file("late")->commit());
  CHECK(content_of(name) == "one\r\ntwo\n\x1a");
  CHECK(start_file("newer")->commit_over([] { return true; }));
  CHECK(content_of(name) == "newer");
  REQUIRE(list_tree(top).size() == 2);
  CHECK(list_tree(top).back().path == name);
}

TEST_CASE_FIXTURE(TemporaryFiles,
                  "open files can be moved and removed, and a folder that is not empty stays") {
  write_file(top / "a/file", "text");
  write_file(top / "b/taken", "other");
  {
    const InputFile held(top / "a/file");
    CHECK(entry("a/file").rename_to(entry("b/taken")) == DirEntryHandle::RenameResult::NameTaken);
    CHECK(entry("a/file").rename_to(entry("b/moved")) == DirEntryHandle::RenameResult::Done);
    CHECK(entry("b/moved").status()->id == held.status().id);
    entry("b/moved").remove();
    CHECK(held.read_at(2, 10) == "xt");
  }
  CHECK_FALSE(entry("b/moved").status());
  CHECK_THROWS_AS(entry("a").remove(), std::system_error);
  CHECK_THROWS_AS(entry("b/taken/beneath"), std::system_error);
  entry("a").remove_folder_if_empty();
  entry("b").remove_folder_if_empty();
  CHECK_FALSE(status_of(top / "a"));
  CHECK(content_of("b/taken") == "other");
  folder.remove();
  CHECK_FALSE(status_of(top));
}

TEST_CASE_FIXTURE(TemporaryFiles,
                  "a path of a thousand bytes works, and a file keeps the time that it is given") {
  const std::string deep = repeated(repeated("d", 80) + '/', 11) + "file";
  constexpr std::int64_t kModified = 1'700'000'000'123'456'700;
  {
    AtomicFile file(entry(deep));
    file.write("deep");
    file.set_attributes(0600, kModified);
    REQUIRE(file.commit());
  }
  append_line(top / "lines", "one");
  append_line(top / "lines", "two");
  CHECK(content_of("lines") == "one\ntwo\n");
  CHECK(content_of(deep) == "deep");
  CHECK(status_of(top / deep)->modified_ns == kModified);
}

TEST_CASE_FIXTURE(TemporaryFiles, "a private file is private, and the first to be written stays") {
  create_private_file(top / "token", "first");
  create_private_file(top / "token", "second");
  CHECK(content_of("token") == "first");
  CHECK(is_private(top / "token"));
  CHECK(is_private(top));
  CHECK(entries_of(top).size() == 1);
}

TEST_CASE_FIXTURE(TemporaryFiles, "a folder's lock holds others off until it is closed") {
  create_private_folder(top / "other");
  std::optional<FileHandle> held = try_to_lock(top);
  CHECK((held && *held));
  CHECK_FALSE(try_to_lock(top / "other/.."));
  CHECK(try_to_lock(top / "other"));
  held.reset();
  CHECK(try_to_lock(top));
}

TEST_CASE("shell patterns match as fnmatch's do") {
  using Pairs = std::vector<std::pair<std::string, std::string>>;
  const Pairs matching{{"", "*"},       {"a/.b", "*"}, {"abcbd", "a*b?"},   {"b", "[a-c]"},
                       {"d", "[!a-c]"}, {"]", "[]a]"}, {"-", "[a-]"},       {"[", "[[]"},
                       {"[a", "[a"},    {"*", "\\*"},  {"x.yml", "*.y*ml"}, {"中文.md", "中*.md"}};
  const Pairs not_matching{
      {"", "?"},    {"abcbd", "a*b"}, {"B", "[a-c]"}, {"b", "[^a-c]"},
      {"a", "\\*"}, {"\\", "\\"},     {"A", "a"},     {repeated("a", 200), repeated("*a", 40) + "b"}};
  for (const auto& pair : matching) CHECK_MESSAGE(matches_glob(pair.first, pair.second), pair.second);
  for (const auto& pair : not_matching) CHECK_MESSAGE(!matches_glob(pair.first, pair.second), pair.second);
}

TEST_CASE("a timestamp's offset is read with or without its colon") {
  for (const char* text :
       {"2026-03-01T05:30:00+05:30", "2026-03-01T05:30:00+0530", "2026-02-28T19:00:00.000-05"})
    CHECK(parse_timestamp(text) == parse_timestamp("2026-03-01T00:00:00Z"));
}

TEST_CASE("local times survive parsing and formatting, and named zones know their clock changes") {
  for (const std::string text : {"2026-03-01 14:05", "2026-07-31 00:00"}) {
    const std::int64_t moment = parse_local_time(text).value();
    CHECK(local_time(moment) == text);
    CHECK(format_day(TimeZone(std::nullopt).day_of(moment)) == text.substr(0, 10));
  }
  CHECK(parse_local_time("2026-07-31") == parse_local_time("2026-07-31T00:00"));
  CHECK_FALSE(parse_local_time("soon"));

  TimeZone new_york("america/new_york");
  CHECK(format_day(new_york.day_of(*parse_timestamp("2026-07-01T04:30:00Z"))) == "2026-07-01");
  CHECK(format_day(new_york.day_of(*parse_timestamp("2026-01-01T04:30:00Z"))) == "2025-12-31");
}

}  // namespace wi::test
