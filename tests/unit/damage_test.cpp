#include <doctest/doctest.h>

#include "base/limits.h"
#include "support.h"

namespace wi::test {
namespace {

using Codes = std::vector<std::string>;

/// Returns a log with a header and three prompts.
DshLog three_prompts() {
  DshLog log;
  for (const char* text : {"one", "two", "three"}) log.prompt(text);
  return log;
}

std::vector<std::string> frames_of(const DshLog& log) {
  std::vector<std::string> frames;
  frames.reserve(log.lines.size());
  for (const std::string& line : log.lines) frames.push_back(zstd_frame(line));
  return frames;
}

Session read_frames(const std::vector<std::string>& frames) {
  std::string bytes;
  for (const std::string& frame : frames) bytes += frame;
  return read_log(bytes, "session.jsonl.zstd");
}

std::string summaries(const Session& session) {
  std::string all;
  for (const OutlineEntry& entry : session.records.entries) all += entry.summary + ' ';
  return all;
}

}  // namespace

TEST_CASE("a bad line is skipped with a warning, and the others are read") {
  const std::string message = R"({"type":"assistant/message","seq":1,"time":1,"data":{"turn":1,"step":1,)"
                              R"("message":{"content":[]},"usage":{"inputTokens":)";
  for (const std::string& garbage :
       {std::string("garbage"), std::string("[1]"), std::string("{}"), std::string("\xFF\xFE"),
        std::string(1, '\0'), message, message + "-1}}}", message + "5}}}{}", message + "1e300}}}",
        message + R"("5"}}})", message + R"(5}},"surfaceOp":7})"}) {
    CAPTURE(garbage);
    DshLog log = three_prompts();
    log.lines[2] = garbage + '\n';
    const Session session = log.read();
    CHECK(summaries(session) == "one three ");
    CHECK(session.summary.tokens == Tokens{});
    REQUIRE(warning_codes(session) == Codes{"bad-line"});
    const std::string position = "byte " + std::to_string(log.lines[0].size() + log.lines[1].size());
    CHECK(session.warnings[0].message.find(position) != std::string::npos);
  }
}

TEST_CASE("a gap in seq is a warning, and a packed row leaves no gap") {
  DshLog log = three_prompts();
  SUBCASE("a line is missing") {
    log.lines.erase(log.lines.begin() + 2);
    CHECK(warning_codes(log.read()) == Codes{"seq-gap"});
  }
  SUBCASE("a packed row takes the place of the line") {
    log.lines[2] = R"({"type":"tool-call-chunks","seq0":1,"time0":1,"data":{"dt":[],"args":["{"]}})"
                   "\n";
    CHECK(log.read().warnings.empty());
  }
  CHECK(summaries(log.read()) == "one three ");
}

TEST_CASE("a log saved by an editor reads like a clean one") {
  std::string saved = "\xEF\xBB\xBF";
  for (const std::string& line : three_prompts().lines) saved += line.substr(0, line.size() - 1) + "\r\n\r\n";
  CHECK(everything_about({read_log(saved)}) == everything_about({three_prompts().read()}));
}

TEST_CASE("a damaged frame loses at most its own lines") {
  std::vector<std::string> frames = frames_of(three_prompts());
  std::string expected = "one three ";
  Codes codes{"damaged-frame", "seq-gap"};

  SUBCASE("a bad checksum loses nothing") {
    frames[2].back() ^= 1;
    expected = "one two three ";
    codes = {"bad-checksum"};
  }
  SUBCASE("the magic number is wrong") {
    frames[2].front() = 'x';
  }
  SUBCASE("the frame is cut short, with too little after it to fill its block") {
    frames[2] = zstd_frame(repeated("0123456789", 30) + frames[0] + frames[1] + frames[3]).substr(0, 10);
  }
  SUBCASE("the header's frame is damaged") {
    frames[0].front() = 'x';
    expected = "one two three ";
    codes = {"damaged-frame", "missing-header"};
  }
  SUBCASE("the last frame is half written") {
    frames[3].resize(frames[3].size() / 2);
    expected = "one two ";
    codes = {"torn-tail"};
  }
  const Session session = read_frames(frames);
  CHECK(summaries(session) == expected);
  CHECK(warning_codes(session) == codes);
}

TEST_CASE("a flip of any one byte never loses another frame's lines, and any loss has a warning") {
  const std::vector<std::string> whole = frames_of(three_prompts());
  for (std::size_t i = 0; i < whole[2].size(); ++i) {
    CAPTURE(i);
    std::vector<std::string> frames = whole;
    frames[2][i] = static_cast<char>(~frames[2][i]);
    const Session session = read_frames(frames);
    CHECK(summaries(session).starts_with("one "));
    CHECK(summaries(session).ends_with("three "));
    CHECK((summaries(session) == "one two three " || !session.warnings.empty()));
  }
}

TEST_CASE("one frame may hold a whole history, and a line may span frames") {
  DshLog log;
  for (int i = 0; i < 5000; ++i) log.prompt("prompt " + std::to_string(i));
  const std::string text = log.text();
  CHECK(read_frames({zstd_frame(text)}).records.entries.size() == 5000);
  const Session split = read_frames({zstd_frame(text.substr(0, 200001)), zstd_frame(text.substr(200001))});
  CHECK(split.records.entries.size() == 5000);
  CHECK(split.warnings.empty());
}

TEST_CASE("a line may be as long as the limit, and no longer") {
  DshLog log;
  log.prompt(std::string(limits::kLogLineBytes - 1000, 'a'));
  log.prompt(std::string(limits::kLogLineBytes, 'b'));
  log.prompt("after");
  const Session session = log.read();
  CHECK(summaries(session) == repeated("a", 120) + " after ");
  CHECK(warning_codes(session) == Codes{"line-too-long", "seq-gap"});
}

TEST_CASE("a frame that expands without end is given up on") {
  std::vector<std::string> frames = frames_of(three_prompts());
  // The frame has run-length blocks of four bytes that each expand to 128 KiB, or 12 GB in all.
  frames[2] = std::string("\x28\xB5\x2F\xFD\x00\x58", 6) + repeated(std::string("\x02\x00\x10x", 4), 100000);
  const Session session = read_frames(frames);
  CHECK(summaries(session) == "one three ");
  CHECK(warning_codes(session).at(0) == "frame-too-large");
}

TEST_CASE("nesting past the limit gets a warning of its own") {
  DshLog log = three_prompts();
  log.message("tool/result",
              repeated(R"({"type":"tool-result","content":[)", 100000) + repeated("]}", 100000));
  CHECK(warning_codes(log.read()) == Codes{"nested-too-deeply"});
}

TEST_CASE("warnings are counted once there are many") {
  const Session session = read_log(three_prompts().text() + repeated("garbage\n", 100));
  CHECK(session.warnings.size() == 21);
  CHECK(session.warnings.back().message.find("80 more") != std::string::npos);
}

TEST_CASE("a log that cannot be read is refused, and never shown as an empty session") {
  const auto refusal = [](const Session& session) {
    return session.summary.about.unreadable_reason.value_or(Warning{}).code;
  };
  CHECK(refusal(DshLog(5).read()) == "unsupported-version");
  CHECK(refusal(read_log(R"({"type":"session","version":9,"id":{"new":"shape"}})"
                         "\n")) == "unsupported-version");
  CHECK(refusal(read_log("not even JSON\n", "session.v5.jsonl")) == "unsupported-version");
  CHECK(refusal(read_log("not a log\n")) == "unreadable-log");
  CHECK(refusal(read_log("")) == "unreadable-log");
  CHECK(refusal(DshLog(4).read()).empty());
}

}  // namespace wi::test
