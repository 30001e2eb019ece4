// Whatever a log holds, the parts that we show add up to the totals that the agent shows.
#include <doctest/doctest.h>
#include <rapidcheck.h>

#include "features/sessions/entries.h"
#include "history/replay/full_entries.h"
#include "random_log.h"

namespace wi::test {

TEST_CASE("the window's parts, the entries' tokens and the calls each add up") {
  CHECK(rc::check([] {
    const Session session = read_log(random_log(false));
    const SessionSummary& summary = session.summary;
    const auto [prompts, injected, replies, tool_results] = summary.context.message_parts;
    RC_ASSERT(prompts + injected + replies + tool_results == summary.context.message_tokens);
    RC_ASSERT(std::min({prompts, injected, replies, tool_results}) >= 0);

    Tokens entry_total = summary.unprompted_tokens;
    for (const OutlineEntry& entry : session.records.entries) entry_total = entry_total + entry.tokens;
    RC_ASSERT(entry_total == summary.tokens);

    Tokens call_total;
    for (const ModelCall& call : session.records.calls) {
      if (call.purpose != CallPurpose::Compaction) call_total = call_total + call.tokens;
    }
    RC_ASSERT(call_total == summary.tokens);
  }));
}

TEST_CASE("an entry read by its offset equals the same entry in one pass over the log") {
  CHECK(rc::check([](bool is_compressed) {
    const TemporaryFolder folder;
    const Path log = folder.path() / (is_compressed ? "session.jsonl.zstd" : "session.jsonl");
    write_file(log, random_log(is_compressed));
    const Session session = History::read_file(log).session;
    RC_PRE(!session.summary.about.unreadable_reason);

    std::int64_t entries_read = 0;
    read_full_entries(*session.agent, log, {}, [&](const FullEntry& in_one_pass) {
      const auto index = static_cast<std::size_t>(in_one_pass.entry);
      const OutlineEntry* entry = entries_read++ == 0 ? nullptr : &session.records.entries.at(index);
      const FullEntry alone =
          read_full_entry(*session.agent, log, {}, entry, [](std::size_t) { return true; });
      RC_ASSERT(sessions::full_entry_json(alone, session, entry, {}).text() ==
                sessions::full_entry_json(in_one_pass, session, entry, {}).text());
    });
    RC_ASSERT(entries_read == session.summary.entry_count + 1);
  }));
}

TEST_CASE("an entry is found although its line begins in one frame and ends in another") {
  DshLog log;
  for (const char* text : {"first", "second", "third"}) log.prompt(text);
  const std::string text = log.text();
  std::string frames;
  for (std::size_t start = 0; start < text.size(); start += 50) frames += zstd_frame(text.substr(start, 50));
  const TemporaryFolder folder;
  write_file(folder.path() / "a.zstd", frames);

  const Session session = History::read_file(folder.path() / "a.zstd").session;
  const auto read = [&] {
    return read_full_entry(*session.agent, session.log, {}, &session.records.entries.at(1),
                           [](auto) { return false; });
  };
  CHECK(read().parts.at(0).text.text == "second");
  write_file(session.log, zstd_frame(log.lines.at(0)));
  CHECK_THROWS_WITH(read(), doctest::Contains("rewritten"));
}

}  // namespace wi::test
