// However a log came to be as it is, the index must say what a fresh replay says.
#include <doctest/doctest.h>
#include <rapidcheck.h>

#include <algorithm>
#include <span>

#include "agents/registry.h"
#include "random_log.h"

namespace wi::test {
namespace {

/// Holds a DSH home with one log, which can be read through the index or by a fresh replay.
class IndexedHome {
 public:
  explicit IndexedHome(bool is_compressed)
      : log(folder_.path() / "dsh/sessions/--p--/s1" /
            (is_compressed ? "session.jsonl.zstd" : "session.jsonl")) {
    write_file(log, "");
  }

  std::string indexed() { return everything_about(history_.family("s1", ReadOptions::everything())); }
  std::string replayed() const { return everything_about(History::read_file(log)); }
  OutlineStamp stamp() { return history_.session("s1").outline_stamp; }

 private:
  TemporaryFolder folder_;
  History history_{agents_in(folder_.path()), std::nullopt};

 public:
  Path log;
};

}  // namespace

TEST_CASE("a log that is appended to in pieces of any size is indexed as a fresh replay reads it") {
  CHECK(rc::check([](bool is_compressed) {
    const std::string bytes = random_log(is_compressed);
    IndexedHome home(is_compressed);
    for (std::size_t written = 0; written < bytes.size();) {
      const std::string piece = bytes.substr(written, 1 + pick_below(400));
      append_file(home.log, piece);
      written += piece.size();
      RC_ASSERT(home.indexed() == home.replayed());
    }
  }));
}

TEST_CASE("a log that is truncated, rewritten or replaced is indexed as a fresh replay reads it") {
  CHECK(rc::check([](bool is_compressed) {
    IndexedHome home(is_compressed);
    for (int change = 0; change < 4; ++change) {
      const std::string bytes = random_log(is_compressed);
      const std::size_t kind_of_change = pick_below(3);
      if (kind_of_change == 0) std::filesystem::remove(home.log);
      write_file(home.log, bytes);
      RC_ASSERT(home.indexed() == home.replayed());
      if (kind_of_change != 1) continue;
      std::filesystem::resize_file(home.log, pick_below(bytes.size()));
      RC_ASSERT(home.indexed() == home.replayed());
    }
  }));
}

TEST_CASE("corrupted lines never break the decoder, and the intact line after them is read") {
  CHECK(rc::check([] {
    DshLog log(static_cast<int>(pick_below(5)));
    std::vector<std::int64_t> context;
    for (int i = 0; i < 100; ++i) add_lines(log, context, pick_below(kKindsOfLine));
    const auto json_fragment =
        rc::gen::element<std::string>("", "{", "}", "[", "]", "\"", ",", ":", "null", "-1", "\\");
    for (std::string& line : std::span(log.lines).subspan(1)) {
      for (int i = 0; i < 2; ++i) {
        const std::size_t place = line.find_first_of("{}[]\",:", pick_below(line.size()));
        if (place != std::string::npos) line.replace(place, pick_below(2), *json_fragment);
      }
    }
    log.prompt("intact");
    RC_ASSERT(log.read().records.entries.back().summary == "intact");
  }));
}

TEST_CASE("a log that grows a byte at a time is resumed, never replayed, and right at every byte") {
  DshLog log(3, R"(,"isSeeded":false)");
  std::vector<std::int64_t> context;
  for (std::size_t choice = 0; choice < kKindsOfLine; ++choice) add_lines(log, context, choice);

  for (const bool is_compressed : {false, true}) {
    const auto encode = [&](const std::string& line) { return is_compressed ? zstd_frame(line) : line; };
    IndexedHome home(is_compressed);
    append_file(home.log, encode(log.lines.front()));
    const std::string epoch = home.stamp().epoch;
    for (std::size_t line = 1; line < log.lines.size(); ++line) {
      for (const char byte : encode(log.lines[line])) {
        append_file(home.log, {&byte, 1});
        REQUIRE(home.indexed() == home.replayed());
      }
    }
    CHECK(home.stamp().epoch == epoch);
  }
}

TEST_CASE("a log that is cut short and then deleted just before a search gives none of its old text") {
  const TemporaryFolder folder;
  AllSessions all_sessions(agents_in(folder.path()), std::nullopt);
  const auto count_in = [&](const std::vector<IndexedLog>& logs) {
    int count = 0;
    all_sessions.text().find(
        logs, SearchQuery("needle"), [&] { count = 0; }, [&](const TextIndex::Entry&) { ++count; });
    return count;
  };
  const Path file = folder.path() / "dsh/sessions/--p--/s1/session.jsonl";
  DshLog log;
  log.prompt("hay");
  const std::string start = log.text();
  log.prompt("needle");
  write_file(file, log.text());
  REQUIRE(count_in(all_sessions.sessions(IndexWait::WaitForAll)) == 1);

  write_file(file, start);
  const std::vector<IndexedLog> logs = all_sessions.sessions(IndexWait::WaitForAll);
  std::filesystem::remove(file);
  CHECK(count_in(logs) == 0);
}

TEST_CASE("resuming reads only what was appended") {
  DshLog log;
  for (int i = 0; i < 3; ++i) log.prompt(repeated("filler ", 50000));
  IndexedHome home(false);
  write_file(home.log, log.text());
  home.indexed();

  // A change in the middle of a long file that also grows is the one rewrite that goes unseen. So the old
  // text in the answer shows that the middle was not read again.
  log.lines[2].replace(log.lines[2].find("filler"), 6, "edited");
  log.prompt("appended");
  write_file(home.log, log.text());
  const std::string answer = home.indexed();
  CHECK(answer.find("appended") != std::string::npos);
  CHECK(answer.find("edited") == std::string::npos);
}

}  // namespace wi::test
