#include <doctest/doctest.h>

#include "support.h"

namespace wi::test {

TEST_CASE("injected context does not end an entry, and is not one") {
  DshLog log;
  log.event("agent/inbox/spliced", R"({"inserted":[{"content":[],"source":{"kind":"user"}}]})");
  log.start_turn();
  log.prompt("Fix  it");
  log.prompt("AGENTS.md says", "agent-instructions");
  log.reply("Looking.");
  log.event("tool/call", "{}");
  log.prompt("You repeat yourself", "plugin");
  log.event("tool/call", "{}");
  log.reply(" ");
  log.reply(R"(Done.\n)");
  log.end_turn();

  const std::vector<OutlineEntry> expected{
      {.message_id = "m2",
       .time = 2002,
       .turn = 1,
       .summary = "Fix it",
       .reply = "Looking. Done.",
       .tool_count = 2,
       .outcome = TurnOutcome::Completed,
       .position = {.offset = log.text().find(R"({"type":"user/message")")},
       .milliseconds = 8}};
  CHECK(log.read().records.entries == expected);
}

TEST_CASE("an entry ends with its turn, or at a prompt steered into it") {
  DshLog log;
  log.start_turn();
  log.prompt("first");
  log.reply("one");
  log.prompt("steered");
  log.reply("two");
  log.end_turn();
  log.start_turn();
  log.prompt("next round", "goal");
  log.reply("nobody asked");
  log.event("tool/call", "{}");

  const std::vector<OutlineEntry> entries = log.read().records.entries;
  REQUIRE(entries.size() == 2);
  CHECK(entries[0].reply == "one");
  CHECK_FALSE(entries[0].is_steered);
  CHECK(entries[1].reply == "two");
  CHECK(entries[1].is_steered);
  CHECK(entries[1].tool_count == 0);
}

TEST_CASE("a prompt is there from the moment it is sent, however its turn ends") {
  const auto entry_ended_by = [](std::string_view reason) {
    DshLog log;
    log.start_turn();
    log.prompt("p");
    if (!reason.empty()) log.end_turn(reason);
    return log.read().records.entries.at(0);
  };
  CHECK(entry_ended_by("").outcome == TurnOutcome::Open);
  CHECK(entry_ended_by(R"({"kind":"aborted","reason":{"kind":"user"}})").outcome == TurnOutcome::Interrupted);
  CHECK(entry_ended_by(R"({"kind":"interrupted"})").outcome == TurnOutcome::Interrupted);
  CHECK(entry_ended_by(R"({"kind":"max-tokens"})").outcome == TurnOutcome::OutputLimit);
  CHECK(entry_ended_by(R"({"kind":"blocked"})").outcome == TurnOutcome::Blocked);
  const OutlineEntry failed =
      entry_ended_by(R"({"kind":"error","error":{"code":"AUTH","message":"No key"}})");
  CHECK(failed.outcome == TurnOutcome::Failed);
  CHECK(failed.error == "No key");
}

TEST_CASE("summaries are cut at 120 graphemes and joined replies at 240") {
  DshLog log;
  log.start_turn();
  log.prompt(repeated("a", 119) + "👨‍👩‍👧‍👦 and more");
  log.reply(repeated("b", 238));
  log.reply("🇨🇳🇩🇪");
  log.reply("too late");
  const OutlineEntry entry = log.read().records.entries.at(0);
  CHECK(entry.summary == repeated("a", 119) + "👨‍👩‍👧‍👦");
  CHECK(entry.reply == repeated("b", 238) + " 🇨🇳");
}

TEST_CASE("reasoning is not part of the reply, and an image alone is a prompt") {
  DshLog log;
  log.start_turn();
  log.message("user/message", R"({"type":"image","attachment":{}})");
  log.message("assistant/message",
              R"({"type":"reasoning","text":"hm"},)" + text_block("a") + "," + text_block("b"));
  const OutlineEntry entry = log.read().records.entries.at(0);
  CHECK(entry.summary.empty());
  CHECK(entry.attachments == 1);
  CHECK(entry.reply == "a b");
}

}  // namespace wi::test
