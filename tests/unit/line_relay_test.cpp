#include <doctest/doctest.h>
#include <fmt/format.h>

#include <chrono>
#include <thread>

#include "base/fs/background_line_sink.h"
#include "support.h"

namespace wi::test {
namespace {

struct Recording final : LineSink {
  void line(std::string_view text, std::uint64_t offset) override {
    if (text == "poison") throw std::runtime_error("poisoned");
    if (text == "slow") return std::this_thread::sleep_for(std::chrono::milliseconds(50));
    record += fmt::format("{} {}\n", offset, text);
  }
  void damage(Warning warning) override { record += warning.code + '\n'; }

  std::string record;
};

/// Several batches, with a line that is larger than one and a warning among them.
void feed(LineSink& sink) {
  for (std::uint64_t offset = 0; offset < 3000; ++offset) {
    sink.line(std::string(offset == 1000 ? 300'000 : offset, 'x'), offset);
    if (offset == 2000) sink.damage({"damaged-frame"});
  }
}

}  // namespace

TEST_CASE("a relay passes on the same lines and warnings in the same order") {
  Recording direct;
  feed(direct);
  Recording relayed;
  BackgroundLineSink relay(relayed);
  feed(relay);
  relay.flush();
  CHECK((relayed.record == direct.record));
}

TEST_CASE("what the sink throws on the relay's thread reaches the reader") {
  Recording sink;
  BackgroundLineSink relay(sink);
  relay.line("poison", 0);
  CHECK_THROWS_WITH(feed(relay), "poisoned");
}

TEST_CASE("a reader that has filled every batch waits for a slow sink, and hears of its failure") {
  const auto feed_short_lines = [](LineSink& sink) {
    for (std::uint64_t offset = 0; offset < 3000; ++offset) sink.line(std::string(1000, 'x'), offset);
  };
  Recording sink;
  BackgroundLineSink relay(sink);
  relay.line("slow", 0);
  SUBCASE("nothing is lost") {
    Recording direct;
    feed_short_lines(direct);
    feed_short_lines(relay);
    relay.flush();
    CHECK((sink.record == direct.record));
  }
  SUBCASE("a failure ends the wait") {
    relay.line("poison", 0);
    CHECK_THROWS_WITH(feed_short_lines(relay), "poisoned");
  }
}

}  // namespace wi::test
