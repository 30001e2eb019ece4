// Each expected figure is worked out from the rules in docs/log-formats.md#how-dshs-figures-are-computed. A
// message of one text block with up to four UTF-16 units is 1 + 4 + 4 = 9 tokens.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include "support.h"

namespace wi::test {
namespace {

std::string usage_chunk(const std::string& counts) {
  return fmt::format(R"("chunk":{{"type":"usage","usage":{}}})", counts);
}

std::int64_t tokens_of(int version, std::string_view type, std::string_view blocks) {
  DshLog log(version);
  log.message(type, blocks);
  const Session session = log.read();
  CHECK(session.warnings.empty());
  return session.summary.context.message_tokens + session.summary.context.system_tokens.value_or(0);
}

}  // namespace

TEST_CASE("a later sample of the same call takes the earlier one's place") {
  DshLog log;
  log.start_turn();
  log.event("assistant/chunk", R"({"turn":1,"step":1,)" + usage_chunk(usage(10, 1)) + "}");
  log.reply("a", usage(10, 5, 100, 20));
  log.reply("b", usage(1, 2, 3, 4));
  const SessionSummary summary = log.read().summary;
  CHECK(summary.tokens == Tokens{11, 103, 24, 7});
  CHECK(summary.context.pressure_tokens == 8);
}

TEST_CASE("a failed attempt stays counted once its retry has begun") {
  DshLog log(2);
  log.start_turn();
  log.event("assistant/attempt",
            fmt::format(R"({{"turn":1,"step":1,"stream":[{{"type":"chunk",{}}},)"
                        R"({{"type":"text-chunks","texts":["a"]}},{{"type":"chunk",{}}}]}})",
                        usage_chunk(usage(1, 1)), usage_chunk(usage(50, 3))));
  std::int64_t expected = 60;
  SUBCASE("with no retry, the next sample replaces it") {}
  SUBCASE("another step's retry changes nothing") {
    log.event("llm/retry-started", R"({"turn":1,"step":2})");
  }
  SUBCASE("its own retry keeps it") {
    log.event("llm/retry-started", R"({"turn":1,"step":1})");
    expected = 110;
  }
  log.reply("a", usage(60, 0));
  CHECK(log.read().summary.tokens.uncached_input == expected);
}

TEST_CASE("a fork's own tokens begin where its copied history ends") {
  const auto turn = [](DshLog& log, std::int64_t input) {
    log.start_turn();
    log.prompt("p");
    log.reply("r", usage(input, 0));
    log.end_turn();
  };

  SUBCASE("up to v1 the header says where, even before the fork has events of its own") {
    DshLog log(0, R"(,"seedLength":4)");
    turn(log, 100);
    CHECK(log.read().summary.own_tokens == Tokens{});
    turn(log, 7);
    const SessionSummary summary = log.read().summary;
    CHECK(summary.tokens.uncached_input == 107);
    CHECK(summary.own_tokens.uncached_input == 7);
    CHECK(summary.inherited_entry_count == 1);
  }
  SUBCASE("a log that stops before that point has no tokens of its own") {
    DshLog log(0, R"(,"seedLength":99)");
    turn(log, 100);
    CHECK(log.read().summary.own_tokens == Tokens{});
    CHECK(log.read().summary.inherited_entry_count == 1);
  }
  SUBCASE("in a fork of a fork the last marker counts, and a resume's marker does not") {
    DshLog log(4, R"(,"isSeeded":true)");
    for (const int input : {1000, 100}) {
      turn(log, input);
      log.event("session/end-seed", R"({"inherited":true})");
    }
    turn(log, 10);
    log.event("session/end-seed", "{}");
    turn(log, 1);
    const SessionSummary summary = log.read().summary;
    CHECK(summary.own_tokens.uncached_input == 11);
    CHECK(summary.inherited_entry_count == 2);
  }
}

TEST_CASE("messages are sized as DSH sizes them") {
  CHECK(tokens_of(0, "user/message", text_block("12345")) == 2 + 4 + 4);
  CHECK(tokens_of(0, "user/message", text_block("😀😀中")) == 2 + 4 + 4);
  CHECK(tokens_of(0, "user/message", text_block(R"(\ud83d\n\u0000\")")) == 1 + 4 + 4);
  CHECK(tokens_of(0, "user/message", text_block(R"(\ud83d\u4e2d\ude00\ud83dx)")) == 2 + 4 + 4);
  CHECK(tokens_of(0, "user/message", "") == 4);
  CHECK(tokens_of(0, "assistant/message", "") == 0);
  CHECK(tokens_of(4, "developer/message", "") == 0);
  CHECK(tokens_of(0, "assistant/message", R"({"type":"tool-call","name":"12345","arguments":"{"})") ==
        2 + 1 + 4 + 4);
  CHECK(tokens_of(0, "tool/result", R"({"type":"tool-result","content":[{"text":"a","type":"text"}]})") ==
        13);
  CHECK(tokens_of(4, "tool/result", text_block("a")) == 9);
  CHECK(tokens_of(3, "system/message", text_block("12") + "," + text_block("34")) == 1 + 4);
  CHECK(tokens_of(3, "system/message", "") == 0);
  CHECK(tokens_of(4, "system/message",
                  text_block(R"( 1 2\n\n)") + "," + text_block(" ") + "," + text_block("3456")) == 3 + 4);
  // Each of these blocks counts as 24 UTF-16 units of JSON.
  CHECK(tokens_of(4, "user/message", R"({"type":"new","a":"\n中"})") == 6 + 4 + 4);
  CHECK(tokens_of(4, "user/message", R"({"type":"image","b":123})") == 6 + 4 + 4);
  CHECK(tokens_of(4, "user/message", R"({"type":"image","offloaded":true,"b":123})") == 6 + 4 + 4);
}

TEST_CASE("the next request is the last sample plus what came after it") {
  DshLog log;
  log.event("request/header", R"({"header":{"system":"123456789","tools":[{"name":"ab"}]}})");
  log.event("request/context", R"({"model":"m","contextWindow":2000})");
  log.prompt("p");
  CHECK_FALSE(log.read().summary.context.projected_tokens);

  log.reply("r", usage(900, 5000, 60, 22));
  log.prompt("q");
  ContextFigures context = log.read().summary.context;
  CHECK(context.pressure_tokens == 982);
  CHECK(context.projected_tokens == 1000);
  CHECK(context.percent() == 50.0);
  CHECK(context.system_tokens == 3 + 4);
  CHECK(context.tools_tokens == 4 + 4);
  CHECK(context.message_tokens == 27);

  log.event("request/context", R"({"model":"other"})");
  log.event("request/header", R"({"header":{"system":"","tools":[]}})");
  context = log.read().summary.context;
  CHECK_FALSE(context.window);
  CHECK_FALSE(context.percent());
  CHECK(context.system_tokens == 0);
  CHECK(context.tools_tokens == 0);
}

TEST_CASE("compaction and pruning take away what they declare") {
  DshLog log;
  const std::int64_t prompt = log.prompt("p");
  log.reply("r", usage(1000, 0));
  // This result has 108 tokens.
  const std::int64_t result = log.message("tool/result", text_block(repeated("x", 400)));

  log.declare_removal("compaction/prune", result, result, 108);
  const std::int64_t pruned = log.message("tool/result", text_block("x"), log.replacing(result, result));
  CHECK(log.read().summary.context.projected_tokens == 1018);

  log.declare_removal("compaction/summary", prompt, pruned, 27);
  const std::int64_t summary = log.message("user/message", text_block("s"), log.replacing(prompt, pruned));
  Session session = log.read();
  CHECK(session.summary.context.projected_tokens == 1000);
  CHECK(session.summary.context.message_tokens == 9);
  CHECK(session.summary.tokens.uncached_input == 1000);
  REQUIRE(session.records.entries.size() == 1);
  CHECK(session.records.entries[0].compactions == 1);

  SUBCASE("a declared size holds only for the very next event") {
    log.declare_removal("compaction/prune", summary, summary, 9);
    log.event("step/end", "{}");
    log.message("user/message", text_block(repeated("x", 400)), log.replacing(summary, summary));
    CHECK(log.read().summary.context.projected_tokens == 1000);
  }
  SUBCASE("a size declared for another range is a warning") {
    log.declare_removal("compaction/prune", 0, 0, 9);
    log.message("user/message", text_block("s"), log.replacing(summary, summary));
    CHECK(warning_codes(log.read()) == std::vector<std::string>{"compaction-mismatch"});
  }
}

TEST_CASE("in v4 the breakdown goes by what a compaction declares, and measures only the system prompt") {
  DshLog log(4);
  const std::int64_t system = log.message("system/message", text_block(repeated("s", 400)));
  const std::int64_t prompt = log.prompt("p");
  log.message("system/message", text_block("s"), log.replacing(system, system));
  log.declare_removal("compaction/summary", prompt, prompt, 2);
  log.message("user/message", text_block("s"), log.replacing(prompt, prompt));
  CHECK(log.read().summary.context.system_tokens == 5);
  CHECK(log.read().summary.context.message_tokens == 9 + 9 - 2);
}

TEST_CASE("in v3 the breakdown goes by what is really in the context") {
  DshLog log(3);
  const std::int64_t empty = log.message("system/message", "");
  const std::int64_t first = log.prompt("p");
  const std::int64_t second = log.prompt("q");
  log.message("system/message", text_block(repeated("s", 40)), log.replacing(empty, empty));
  CHECK(log.read().summary.context.system_tokens == 14);
  CHECK(log.read().summary.context.message_tokens == 18);

  // A range goes by position, although the summary's seq is higher than that of the message after it.
  const std::int64_t summary = log.message("user/message", text_block("s"), log.replacing(first, first));
  log.message("user/message", text_block("t"), log.replacing(summary, second));
  CHECK(log.read().summary.context.message_tokens == 9);

  log.message("system/message", text_block("s"));
  CHECK(log.read().summary.context.system_tokens == 5);
  CHECK(log.read().summary.context.message_tokens == 9 + 14);
}

TEST_CASE("no count in a log can overflow a total") {
  DshLog log;
  for (int i = 0; i < 2000; ++i) log.reply("r", usage(kMaxCount, kMaxCount, kMaxCount, kMaxCount));
  CHECK(log.read().summary.tokens.output == kMaxCount);
}

}  // namespace wi::test
