#include "random_log.h"

#include <fmt/format.h>
#include <rapidcheck.h>

#include <utility>

namespace wi::test {

std::size_t pick_below(std::size_t end) {
  return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange<std::size_t>(0, end));
}

void add_lines(DshLog& log, std::vector<std::int64_t>& context, std::size_t choice) {
  const auto count = static_cast<std::int64_t>(log.lines.size());
  switch (choice) {
    case 0:
      log.start_turn();
      log.event("step/start", R"({"step":1})");
      break;
    case 1: log.end_turn(); break;
    case 2: context.push_back(log.prompt("提示 " + std::to_string(count))); break;
    case 3: context.push_back(log.reply("reply 😀", usage(100 * count, 2, 3, 4))); break;
    case 4: log.call_tool(std::to_string(count % 2), "read", R"({"file_path":"a"})"); break;
    case 5: log.event("llm/retry-started", R"({"turn":1,"step":1})"); break;
    case 6: log.event("session/end-seed", R"({"inherited":true})"); break;
    case 7: context.push_back(log.message("system/message", text_block("system"))); break;
    case 8:
      log.event("request/context", fmt::format(R"({{"model":"m{}","contextWindow":{}}})", count % 2, count));
      break;
    case 9:
      log.event("request/header",
                fmt::format(R"({{"header":{{"system":"{}","tools":[1,{{"name":"t{}"}}]}}}})", count % 2,
                            count % 3));
      break;
    case 10: log.lines.emplace_back("garbage\n"); break;
    case 11: context.push_back(log.tool_result(std::to_string(count % 2), "text", count % 5 == 0)); break;
    case 12: context.push_back(log.prompt("injected", count % 2 == 0 ? "goal" : "skill")); break;
    case 13:
      log.event(
          "assistant/chunk",
          fmt::format(R"({{"turn":1,"step":1,"chunk":{{"type":"usage","usage":{}}}}})", usage(count % 3, 0)));
      break;
    case 14:
      log.start_turn();
      context.push_back(log.reply("a whole turn", usage(100 * count, 1)));
      log.end_turn();
      break;
    default:
      if (context.empty()) break;
      log.declare_removal("compaction/summary", context.front(), context.back(), count);
      context = {
          log.message("user/message", text_block("summary"), log.replacing(context.front(), context.back()))};
  }
}

std::string random_log(bool is_compressed) {
  DshLog log(static_cast<int>(pick_below(5)),
             pick_below(2) == 0 ? R"(,"seedLength":6)" : R"(,"isSeeded":true)");
  std::vector<std::int64_t> context;
  for (std::size_t lines = pick_below(40); lines > 0; --lines)
    add_lines(log, context, pick_below(kKindsOfLine));
  if (!is_compressed) return log.text();

  std::string bytes;
  std::string batch;
  for (const std::string& line : log.lines) {
    batch += line;
    if (!bytes.empty() && pick_below(3) == 0) continue;
    std::string frame = zstd_frame(std::exchange(batch, ""));
    const std::size_t damage = bytes.empty() ? 2 : pick_below(30);
    if (damage == 0) frame[pick_below(frame.size())] ^= 0x55;
    if (damage == 1) frame.resize(pick_below(frame.size()));
    bytes += frame;
  }
  return bytes;
}

}  // namespace wi::test
