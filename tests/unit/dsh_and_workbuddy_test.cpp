// Tests the events that the DSH and WorkBuddy decoders make of tools' results, commands and unknown lines.
#include <doctest/doctest.h>
#include <fmt/format.h>

#include <functional>
#include <memory>

#include "agents/dsh/agent.h"
#include "agents/workbuddy/agent.h"
#include "base/fs/lines.h"
#include "base/json.h"
#include "support.h"

namespace wi::test {
namespace {

using Texts = std::vector<std::string>;
using DecoderFactory = std::function<std::unique_ptr<Decoder>(const std::string& saved)>;

/// Each line gets a decoder of its own, so a state that is not saved gives a wrong result.
template <typename Wanted>
std::vector<Wanted> decoded(const DecoderFactory& create, const Texts& lines) {
  std::vector<Event> events;
  std::string saved;
  for (const std::string& line : lines) {
    const std::string padded = line + std::string(kLinePadding, ' ');
    const std::unique_ptr<Decoder> decoder = create(saved);
    decoder->decode(std::string_view(padded).substr(0, line.size()), {}, events);
    saved = decoder->save();
  }
  std::vector<Wanted> found;
  for (const Event& event : events) {
    if (const auto* wanted = std::get_if<Wanted>(&event.what)) found.push_back(*wanted);
  }
  return found;
}

template <typename Wanted>
std::vector<Wanted> dsh_events(const Texts& lines) {
  return decoded<Wanted>([](const std::string& saved) { return dsh::create_decoder(0, saved); }, lines);
}

template <typename Wanted>
std::vector<Wanted> workbuddy_events(const Texts& lines) {
  return decoded<Wanted>(
      [](const std::string& saved) {
        return workbuddy::create_decoder("/projects/p/s.jsonl", "", saved, ReadDepth::Whole);
      },
      lines);
}

std::string blocks_of(const Texts& texts) {
  return Json::array(texts,
                     [](const std::string& text) { return Json::object({{"type", "text"}, {"text", text}}); })
      .text();
}

void add_message(DshLog& log, std::string_view source, const Texts& texts) {
  log.event("user/message", fmt::format(R"({{"content":{},"source":{}}})", blocks_of(texts), source),
            R"(,"surfaceOp":"append")");
}

/// Adds the call twice: as the model makes it, and as `run_code` does.
void use_tool_both_ways(DshLog& log, std::string_view tool, std::string_view arguments,
                        const std::string& result, bool is_error = false) {
  const std::string outcome = fmt::format(R"("content":{},"isError":{})", blocks_of({result}), is_error);
  log.call_tool("c", tool, arguments);
  log.event("tool/result", fmt::format(R"({{"message":{{"source":{{"callId":"c"}},{}}}}})", outcome),
            R"(,"surfaceOp":"append")");
  const std::string call = fmt::format(R"("subCallId":"n","name":"{}","arguments":{})", tool, arguments);
  log.event("tool/ptc-dispatch-start", fmt::format("{{{}}}", call));
  log.event("tool/ptc-dispatch", fmt::format("{{{},{}}}", call, outcome));
}

/// Also checks that a decoder which is started at any prompt finds the same prompts from there on.
Texts prompts_of(const DshLog& log) {
  const auto texts_in = [](const Texts& lines) {
    Texts texts;
    for (const event::Prompt& prompt : dsh_events<event::Prompt>(lines)) texts.push_back(prompt.text);
    return texts;
  };
  Texts all = texts_in(log.lines);
  std::ptrdiff_t earlier = 0;
  for (auto line = log.lines.begin(); line != log.lines.end(); ++line) {
    if (std::ssize(texts_in({log.lines.begin(), line + 1})) == earlier) continue;
    CHECK(texts_in({line, log.lines.end()}) == Texts(all.begin() + earlier, all.end()));
    ++earlier;
  }
  return all;
}

}  // namespace

TEST_CASE("a DSH command that timed out or was killed has failed") {
  struct Case {
    std::string output;
    bool is_error = false;
    std::optional<std::int64_t> exit_code;
  };
  const std::string reset = "\nThe persistent bash shell was reset; the next bash call starts afresh.";
  const std::string cut = "\n\n(Omitted 9 bytes. Full formatted result stored at: /tmp/a. Use read.)";
  for (const Case& each : std::vector<Case>{
           {"ok"},
           {""},
           {"[killed by signal: SIGKILL]\nis only quoted"},
           {"[timed out after 5ms]\nis only quoted\n[exit code: 1]", false, 1},
           {"ok\n[Command finished with exit code 0]"},
           {"bad\n[Command finished with exit code 3]", false, 3},
           {"bad\n[exit code: 2]" + cut, false, 2},
           {"[shell exited: code 4]" + reset, false, 4},
           {"(no output)\n[killed by signal: SIGKILL]", true},
           {"(no output)\n[timed out after 5ms]\n[killed by signal: SIGTERM]", true},
           {"trapped\n[timed out after 5ms]", true},
           {"trapped\r\n[timed out after 5ms]\n[exit code: 1]", true, 1},
           {"x\n[stopped: by the user]", true},
           {"x\n[killed by signal: SIGKILL]" + cut, true},
           {"x\n[shell killed by signal: SIGKILL]" + reset, true},
           {"Your command timed out after 1 seconds or experienced an OOM error.\nx" + reset, true},
       }) {
    CAPTURE(each.output);
    DshLog log(4);
    use_tool_both_ways(log, "bash", R"({"command":"x"})", each.output);
    use_tool_both_ways(log, "wsl", R"({"command":"x"})", each.output);
    const std::vector results = dsh_events<event::ToolReturned>(log.lines);
    REQUIRE(results.size() == 4);
    for (const event::ToolReturned& result : results) {
      CHECK(result.is_error == each.is_error);
      CHECK(result.exit_code == each.exit_code);
    }
  }

  DshLog log(4);
  use_tool_both_ways(log, "web_fetch", R"({"url":"u"})", "A page that ends\n[killed by signal: SIGKILL]");
  CHECK_FALSE(dsh_events<event::ToolReturned>(log.lines).at(0).is_error);
}

TEST_CASE("a DSH patch touches the files of the operations that it completed") {
  const std::string patch =
      "*** Begin Patch\r\n*** Add File: a b.py\r\n+*** Add File: quoted\r\n*** Update File: old.py\r\n"
      "*** Move to: new.py\r\n@@\r\n-a\r\n+b\r\n*** Delete File: gone.py\r\n*** End Patch";
  const auto files_after = [&](const std::string& result, bool is_error, bool has_failed) {
    DshLog log(4);
    use_tool_both_ways(log, "apply_patch", Json::object({{"input", patch}}).text(), result, is_error);
    CHECK(dsh_events<event::ToolCalled>(log.lines).at(0).subject == "a b.py");
    CHECK(dsh_events<event::ToolReturned>(log.lines).at(0).is_error == has_failed);
    Texts direct;
    Texts nested;
    for (const event::FileTouched& file : dsh_events<event::FileTouched>(log.lines)) {
      (file.call_id == "c" ? direct : nested)
          .push_back((file.access == FileAccess::Created ? "A " : "M ") + file.path);
    }
    CHECK(direct == nested);
    return direct;
  };
  CHECK(files_after("Success.", false, false) == Texts{"A a b.py", "M old.py", "A new.py", "M gone.py"});
  CHECK(files_after("Error: Patch rejected before any change", true, true).empty());
  CHECK(files_after("Patch stopped after 1 of 3 operations.", false, true) == Texts{"A a b.py"});
  CHECK(files_after("Patch stopped after 2 of 3 operations.", false, true).size() == 3);
}

TEST_CASE("DSH's compaction threshold leaves room for the reply from format v4 on") {
  const auto threshold = [](int version, std::int64_t window, const std::vector<std::int64_t>& max_tokens) {
    DshLog log(version);
    log.event("request/context", fmt::format(R"({{"model":"m","contextWindow":{}}})", window));
    for (const std::int64_t each : max_tokens)
      log.event("request/header", fmt::format(R"({{"header":{{"config":{{"maxTokens":{}}}}}}})", each));
    const event::ModelChanged last = dsh_events<event::ModelChanged>(log.lines).back();
    CHECK(last.model == "m");
    CHECK(last.context_window == window);
    return last.compacts_at;
  };
  CHECK(threshold(0, 1'000'000, {256'000}) == 800'000);
  CHECK(threshold(4, 1'000'000, {256'000}) == 678'464);
  CHECK(threshold(4, 1'000'000, {256'000, 8192}) == 800'000);
  CHECK(threshold(4, 128'000, {}) == 62'464);
  CHECK_FALSE(threshold(4, 64'000, {8192}));
}

TEST_CASE("what a DSH subagent's parent sends it is a prompt, and what other agents send is not") {
  const auto send = [](DshLog& log, std::string_view sender, const std::string& text) {
    add_message(log, fmt::format(R"({{"kind":"agent-message","senderSessionId":"{}"}})", sender),
                {"Agent lead sent a message: ", text, "Thanks"});
  };
  DshLog child(4, R"(,"origin":"subagent","parentSession":"p","isSeeded":true)");
  child.prompt("Copied");
  send(child, "sibling", "Copied report");
  child.event("session/end-seed", R"({"inherited":true})");
  send(child, "p", "Review");
  send(child, "sibling", "Hello");
  send(child, "p", "Again");
  CHECK(prompts_of(child) == Texts{"Copied", "Review\nThanks", "Again\nThanks"});

  DshLog fork(4, R"(,"parentSession":"p")");
  send(fork, "p", "Hello");
  CHECK(prompts_of(fork).empty());
}

TEST_CASE("the first round of a goal that a person set is a prompt") {
  DshLog log;
  const auto command = [&](std::string_view arguments, std::string_view outcome = "success") {
    log.event("command/run", Json::object({{"name", "goal"}, {"args", arguments}}).text());
    log.event("command/done", Json::object({{"kind", outcome}}).text());
  };
  const auto round = [&](std::string_view objective) {
    add_message(log, R"({"kind":"goal"})",
                {fmt::format("<goal_round>\nObjective: {}\nRound: 1/9\n</goal_round>", objective)});
  };
  round(R"("set by the model")");
  command(" Say \"hi\"\n两次");
  command("");
  round(R"("Say \"hi\"\n两次")");
  round(R"("a later round")");
  command(" Refused", "error");
  round(R"("a later round")");
  command(" PAUSE ");
  round(R"("a later round")");
  command(" Draw");
  log.prompt("Reference images for the goal objective.");
  round(R"("Draw")");
  CHECK(prompts_of(log) ==
        Texts{"/goal Say \"hi\"\n两次", "Reference images for the goal objective.", "/goal Draw"});
}

TEST_CASE("answers to a question and feedback on a plan are the person's words") {
  const std::string answers =
      R"({"answers":[{"id":"a","selected":["Red","Blue"]},{"id":"b","selected":[],"custom":"用 teal"}]})";
  DshLog log(4);
  use_tool_both_ways(log, "ask_user_question", "{}", answers);
  use_tool_both_ways(log, "ask_user_question", "{}", "Error: the user cancelled", true);
  use_tool_both_ways(log, "read", "{}", answers);
  use_tool_both_ways(log, "exit_plan_mode", "{}", "Error: The user chose to keep planning; revise it.", true);
  use_tool_both_ways(log, "exit_plan_mode", "{}",
                     "Error: The user chose to keep planning; their feedback: Test first", true);
  add_message(log, R"({"kind":"user-question-reply","callId":"late"})", {answers});
  Texts found;
  for (const event::Answered& answer : dsh_events<event::Answered>(log.lines))
    found.push_back(answer.call_id + ' ' + answer.text);
  CHECK(found == Texts{"c Red\nBlue\n用 teal", "n Red\nBlue\n用 teal", "c Test first", "n Test first",
                       "late Red\nBlue\n用 teal"});

  const auto result_of = [](std::string_view tool) {
    return Json::object({{"type", "function_call_result"},
                         {"name", tool},
                         {"callId", "q"},
                         {"output", " · Where? → /srv\nor /opt\n · Samples? → a → b"}})
        .text();
  };
  const std::vector answered =
      workbuddy_events<event::Answered>({result_of("Bash"), result_of("AskUserQuestion")});
  REQUIRE(answered.size() == 1);
  CHECK(answered[0].call_id == "q");
  CHECK(answered[0].text == "/srv\nor /opt\na → b");
}

TEST_CASE("a WorkBuddy tool has failed if its status or its result says so") {
  const std::vector results = workbuddy_events<event::ToolReturned>({
      R"({"type":"function_call_result","status":"completed","providerData":{"toolResult":{"error":null}}})",
      R"({"type":"function_call_result","status":"completed","providerData":{"toolResult":{"error":"No"}}})",
      R"({"type":"function_call_result","status":"incomplete"})",
  });
  CHECK_FALSE(results.at(0).is_error);
  CHECK(results.at(1).is_error);
  CHECK(results.at(2).is_error);
}

TEST_CASE("only a kind of line that the decoder has never heard of is unknown") {
  DshLog log(4);
  for (const std::string_view type : {"step/end", "agent/inbox/spliced", "command/run", "future/thing"})
    log.event(type, "{}");
  const std::vector in_dsh = dsh_events<event::UnknownLine>(log.lines);
  REQUIRE(in_dsh.size() == 1);
  CHECK(in_dsh[0].kind == "future/thing");

  const std::vector in_workbuddy = workbuddy_events<event::UnknownLine>(
      {R"({"type":"ai-title"})", R"({"type":"file-history-snapshot"})", R"({"type":"future"})"});
  REQUIRE(in_workbuddy.size() == 1);
  CHECK(in_workbuddy[0].kind == "future");
}

}  // namespace wi::test
