// A message of one text block with up to four UTF-16 units is 9 tokens, and a tool's result 4 more up to v3.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include "features/sessions/context_window.h"
#include "session/tool_uses.h"
#include "support.h"

namespace wi::test {

TEST_CASE("each message is counted in the part for whoever wrote it") {
  for (const int version : {0, 3, 4}) {
    CAPTURE(version);
    DshLog log(version);
    log.message("system/message", text_block("overruled"));
    log.message("system/message", text_block("sys"));
    log.prompt("p");
    log.prompt(repeated("four", 2), "agent-instructions");
    log.reply(repeated("four", 3));
    log.use_file("read", "a", repeated("four", 4));
    const ContextFigures figures = log.read().summary.context;
    CHECK(figures.system_tokens == 5);
    CHECK(figures.message_parts.prompts == 9);
    CHECK(figures.message_parts.injected == 10 + 7);
    CHECK(figures.message_parts.replies == 11);
    CHECK(figures.message_parts.tool_results == (version == 4 ? 12 : 16));
  }
}

TEST_CASE("pruning shrinks a result, which keeps its call, and a compaction removes it") {
  DshLog log;
  log.start_turn();
  const std::int64_t prompt = log.prompt("p");
  const std::int64_t big = log.use_file("read", "big.txt", repeated("four", 1000));
  log.use_file("read", "small.txt", repeated("four", 100));
  const auto largest_items = [&] {
    const Session session = log.read();
    const sessions::WindowAnalysis analysis =
        sessions::analyze_window(session.records.window, session.records.tool_uses);
    std::string all;
    for (const auto& [item, use, is_reread, is_first_reply_text] : analysis.items) {
      all += fmt::format("{}:{}@{}{} ", use != nullptr ? use->subject : "", item->tokens, item->place.turn,
                         item->is_pruned() ? "!" : "");
    }
    return all;
  };
  CHECK(largest_items() == "big.txt:1012@1 small.txt:112@1 :9@1 ");

  log.start_turn();
  log.declare_removal("compaction/prune", big, big, 1012);
  const std::int64_t pruned = log.tool_result("c2", repeated("four", 10), false, log.replacing(big, big));
  CHECK(largest_items() == "small.txt:112@1 big.txt:22@1! :9@1 ");

  log.declare_removal("compaction/summary", prompt, pruned, 31);
  log.message("user/message", text_block("summary"), log.replacing(prompt, pruned));
  CHECK(largest_items() == "small.txt:112@1 :10@2 ");
}

TEST_CASE("a file is flagged only when the same text of the same file is read again") {
  DshLog log;
  const std::int64_t first = log.use_file("read", "a.txt", "one");
  log.use_file("read", "b.txt", "one");
  log.use_file("read", "a.txt", "two");
  log.use_file("read", "/p/x/../a.txt", "one");
  Session session = log.read();
  const sessions::WindowAnalysis analysis =
      sessions::analyze_window(session.records.window, session.records.tool_uses);
  REQUIRE(analysis.rereads.size() == 1);
  CHECK(analysis.rereads[0].last_use->file == "/p/a.txt");
  CHECK(analysis.rereads[0].copies == 2);
  CHECK(analysis.rereads[0].spare_tokens == 13);
  CHECK(std::ranges::count(analysis.items, true, &sessions::AnalyzedItem::is_reread) == 1);
  CHECK(analysis.items.back().is_reread);

  log.message("user/message", text_block("summary"), log.replacing(first, first));
  session = log.read();
  CHECK(sessions::analyze_window(session.records.window, session.records.tool_uses).rereads.empty());
  CHECK(touched_files(session.records.tool_uses).at(0).unchanged_rereads == 1);
}

TEST_CASE("tool schemas are sized one by one, as compact JSON") {
  DshLog log;
  log.event("request/header",
            R"({"header":{"tools":[{"name":"ls"},{"name":"read","description":"读文件"}]}})");
  log.use_file("read", "a", "");
  const Session session = log.read();
  const sessions::WindowAnalysis analysis =
      sessions::analyze_window(session.records.window, session.records.tool_uses);
  REQUIRE(analysis.schemas.size() == 2);
  CHECK(analysis.schemas[0].schema->tokens == 9);  // Its JSON has 35 UTF-16 units.
  CHECK(analysis.schemas[0].calls == 1);
  CHECK(analysis.schemas[1].schema->tokens == 4);  // Its JSON has 13 UTF-16 units.
  CHECK(analysis.schemas[1].last_use == nullptr);
}

TEST_CASE("the forecast needs three measured turns, and a turn with a compaction is not measured") {
  DshLog log;
  log.event("request/context", R"({"model":"m","contextWindow":100000})");
  std::int64_t last_reply = 0;
  const auto turn_to = [&](std::int64_t size) {
    log.start_turn();
    last_reply = log.reply("r", usage(size - 9, 0));
    log.end_turn();
    return log.read().summary.context.forecast;
  };
  // The first turn is not measured, since it also adds the system prompt and the tools.
  CHECK_FALSE(turn_to(30000));
  CHECK_FALSE(turn_to(31000));
  CHECK_FALSE(turn_to(31000));
  CHECK_FALSE(turn_to(34000));
  const Forecast forecast = turn_to(36000).value();
  CHECK(forecast.tokens_per_turn == 2000);
  CHECK(forecast.compacts_at == 80000);
  CHECK(forecast.turns_left == 22);

  log.start_turn();
  log.message("user/message", text_block("summary"), log.replacing(last_reply, last_reply));
  log.reply("r", usage(70000 - 9, 0));
  log.end_turn();
  CHECK(log.read().summary.context.forecast.value().turns_left == 5);
  CHECK(turn_to(90000).value().turns_left == 0);

  log.event("request/context", R"({"model":"m"})");
  CHECK_FALSE(log.read().summary.context.forecast);
}

}  // namespace wi::test
