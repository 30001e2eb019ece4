#include "base/fs/background_line_sink.h"

#include <doctest/doctest.h>
#include <fmt/format.h>

#include <chrono>
#include <thread>

#include "support.h"

namespace wi::test {
namespace {

struct RecordingSink final : LineSink {
  void line(std::string_view text, std::uint64_t offset) override {
    if (text == "poison") throw std::runtime_error("poisoned");
    if (text == "slow") return std::this_thread::sleep_for(std::chrono::milliseconds(50));
    record += fmt::format("{} {}\n", offset, text);
  }
  void damage(Warning warning) override { record += warning.code + '\n'; }

  std::string record;
};

/// Feeds several batches, with a warning and a line that is larger than a batch among them.
void feed(LineSink& sink) {
  for (std::uint64_t offset = 0; offset < 3000; ++offset) {
    sink.line(std::string(offset == 1000 ? 300'000 : offset, 'x'), offset);
    if (offset == 2000) sink.damage({"damaged-frame"});
  }
}

}  // namespace

TEST_CASE("a background sink passes on the same lines and warnings in the same order") {
  RecordingSink direct;
  feed(direct);
  RecordingSink indirect;
  BackgroundLineSink background(indirect);
  feed(background);
  background.flush();
  CHECK((indirect.record == direct.record));
}

TEST_CASE("what the sink throws on the background thread reaches the reader") {
  RecordingSink sink;
  BackgroundLineSink background(sink);
  background.line("poison", 0);
  CHECK_THROWS_WITH(feed(background), "poisoned");
}

TEST_CASE("a reader that has filled every batch waits for a slow sink, and gets its exception") {
  const auto feed_short_lines = [](LineSink& sink) {
    for (std::uint64_t offset = 0; offset < 3000; ++offset) sink.line(std::string(1000, 'x'), offset);
  };
  RecordingSink sink;
  BackgroundLineSink background(sink);
  background.line("slow", 0);
  SUBCASE("nothing is lost") {
    RecordingSink direct;
    feed_short_lines(direct);
    feed_short_lines(background);
    background.flush();
    CHECK((sink.record == direct.record));
  }
  SUBCASE("a failure ends the wait") {
    background.line("poison", 0);
    CHECK_THROWS_WITH(feed_short_lines(background), "poisoned");
  }
}

}  // namespace wi::test
