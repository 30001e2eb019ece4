#include <doctest/doctest.h>
#include <fmt/format.h>

#include "session/tool_uses.h"
#include "support.h"

namespace wi::test {

TEST_CASE("tool totals count calls, failures, time and tokens, whichever order results come in") {
  for (const int version : {0, 4}) {
    DshLog log(version);
    log.call_tool("a", "bash", R"({"command":"make"})");
    log.call_tool("b", "bash", "{not json");
    log.call_tool("never", "grep", "{}");
    log.time_passed += 1000;
    log.tool_result("b", "bad", true);
    log.tool_result("a", R"(oops\n[exit code: 2])");
    log.tool_result("unknown", "ignored");

    const ToolReport report = report_tools(log.read().records.tool_uses);
    REQUIRE(report.by_tool.size() == 2);
    const ToolTotals& bash = report.by_tool[0];
    CHECK(bash.calls == 2);
    CHECK(bash.failures == 1);
    CHECK(bash.non_zero_exits == 1);
    CHECK(bash.milliseconds == 1002 + 1004);
    CHECK(bash.tokens == (version == 4 ? 9 + 13 : 13 + 17));
    CHECK_FALSE(report.by_tool[1].milliseconds);
    CHECK(report.all.calls == 3);
  }
}

TEST_CASE("a result that DSH made up after a crash, or one from before its call, has no duration") {
  DshLog log;
  log.call_tool("a", "bash", "{}");
  log.call_tool("b", "bash", "{}");
  log.event("tool/result",
            R"({"message":{"source":{"callId":"a"},"content":[]},"error":{"code":"TOOL_OUTCOME_UNKNOWN"}})",
            R"(,"surfaceOp":"append")");
  log.time_passed = -500;
  log.tool_result("b", "");
  const ToolTotals all = report_tools(log.read().records.tool_uses).all;
  CHECK(all.failures == 1);
  CHECK_FALSE(all.milliseconds);
}

TEST_CASE(
    "a tool that another tool calls touches files, but adds nothing to the entry's tool count or to the "
    "time") {
  DshLog log;
  log.prompt("p");
  log.call_tool("a", "run_code", "{}");
  log.event("tool/code-dispatch-start", R"({"subCallId":"a:1","name":"edit","arguments":{"file_path":"x"}})");
  log.event("tool/code-dispatch", R"({"subCallId":"a:1","isError":false,"content":[]})");
  log.tool_result("a", "");
  const SessionRecords records = log.read().records;
  CHECK(records.entries.at(0).tool_count == 1);
  CHECK(report_tools(records.tool_uses).all.milliseconds == 3);
  CHECK(touched_files(records.tool_uses).at(0).path == "/p/x");
}

TEST_CASE("a file is marked as created before changed before read, and only by calls that succeeded") {
  DshLog log;
  log.use_file("read", "only-read", "");
  log.use_file("write", "new", R"(<content>\nCreated file\n</content>)");
  log.use_file("edit", "new", "");
  log.use_file("write", "./old", R"(<content>\nUpdated file\n</content>)");
  log.use_file("read", "old", R"(<content>\nCreated file\n</content>)");
  log.call_tool("f", "edit", R"({"file_path":"failed"})");
  log.tool_result("f", "", true);
  log.call_tool("g", "grep", R"({"pattern":"x","path":"searched"})");
  log.tool_result("g", "");
  log.call_tool("v", "str_replace_editor", R"({"command":"view","path":"/viewed"})");
  log.tool_result("v", "");
  log.event("working-directory/change", R"({"cwd":"/q"})");
  log.use_file("edit", "moved", "");
  log.use_file("read", R"(C:\w\x)", "");

  const SessionRecords records = log.read().records;
  std::string marks;
  for (const TouchedFile& file : touched_files(records.tool_uses)) {
    marks += fmt::format("{}={} ", file.path, "-RCM"[static_cast<int>(file.mark)]);
  }
  CHECK(marks == normalized_spelling(R"(/p/new=C /p/old=M /p/only-read=R /q/moved=M /viewed=R C:\w\x=R )"));
}

}  // namespace wi::test
