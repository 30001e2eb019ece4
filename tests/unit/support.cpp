#include "support.h"

#include <fmt/format.h>
#include <zstd.h>

#include <array>
#include <fstream>
#include <memory>

#include "config/price_book.h"
#include "features/sessions/context_window.h"
#include "features/sessions/overview.h"
#include "features/sessions/tools.h"
#include "features/usage/session_cost.h"

namespace wi::test {

void write_file(const Path& path, std::string_view content) {
  std::filesystem::create_directories(path.parent_path());
  std::ofstream(std::filesystem::path(path), std::ios::binary) << content;
}

void append_file(const Path& path, std::string_view content) {
  std::ofstream(std::filesystem::path(path), std::ios::binary | std::ios::app) << content;
}

std::string zstd_frame(std::string_view content) {
  const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
  ZSTD_CCtx_setParameter(context.get(), ZSTD_c_contentSizeFlag, 0);
  std::string frame(ZSTD_compressBound(content.size()), '\0');
  frame.resize(ZSTD_compress2(context.get(), frame.data(), frame.size(), content.data(), content.size()));
  return frame;
}

std::string repeated(std::string_view text, std::size_t times) {
  std::string all;
  for (std::size_t i = 0; i < times; ++i) all += text;
  return all;
}

std::string text_block(std::string_view text) {
  return fmt::format(R"({{"type":"text","text":"{}"}})", text);
}

std::string usage(std::int64_t input, std::int64_t output, std::int64_t cache_read,
                  std::int64_t cache_write) {
  return fmt::format(R"({{"inputTokens":{},"outputTokens":{},"cacheReadTokens":{},"cacheWriteTokens":{}}})",
                     input, output, cache_read, cache_write);
}

DshLog::DshLog(int version, std::string_view extra_header_members, std::string_view id) : version_(version) {
  lines.push_back(fmt::format(R"({{"type":"session","version":{},"id":"{}","createdAt":1000,"cwd":"/p"{}}})"
                              "\n",
                              version, id, extra_header_members));
}

std::int64_t DshLog::event(std::string_view type, std::string_view data, std::string_view extra_members) {
  lines.push_back(fmt::format(R"({{"type":"{}","seq":{},"time":{},"data":{}{}}})"
                              "\n",
                              type, seq_, 2000 + seq_ + time_passed, data, extra_members));
  return seq_++;
}

void DshLog::start_turn() {
  step_ = 0;
  event("turn/start", fmt::format(R"({{"turn":{}}})", ++turn_));
}

void DshLog::end_turn(std::string_view reason) {
  event("turn/end", fmt::format(R"({{"turn":{},"reason":{}}})", turn_, reason));
}

std::int64_t DshLog::prompt(std::string_view text, std::string_view source_kind) {
  return event("user/message",
               fmt::format(R"({{"content":[{}],"source":{{"kind":"{}"}},"id":"m{}"}})", text_block(text),
                           source_kind, seq_),
               R"(,"surfaceOp":"append")");
}

std::int64_t DshLog::reply(std::string_view text, std::string_view usage) {
  return event("assistant/message",
               fmt::format(R"({{"turn":{},"step":{},"message":{{"content":[{}]}}{}{}}})", turn_, ++step_,
                           text_block(text), usage.empty() ? "" : R"(,"usage":)", usage),
               R"(,"surfaceOp":"append")");
}

std::int64_t DshLog::message(std::string_view type, std::string_view blocks, std::string_view operation) {
  const std::string message =
      fmt::format(R"({{"content":[{}],"source":{{"kind":"user"}},"id":"m{}"}})", blocks, seq_);
  const std::string wrapped = fmt::format(R"({{"turn":{},"step":{},"message":{}}})", turn_, step_, message);
  return event(type, type == "user/message" ? message : wrapped,
               fmt::format(R"(,"surfaceOp":{})", operation));
}

void DshLog::call_tool(std::string_view id, std::string_view name, std::string_view arguments) {
  event("tool/call", Json::object({{"callId", id}, {"name", name}, {"arguments", arguments}}).text());
}

std::int64_t DshLog::tool_result(std::string_view id, std::string_view text, bool is_error,
                                 std::string_view operation) {
  const std::string result = fmt::format(R"("content":[{}],"isError":{})", text_block(text), is_error);
  const std::string content =
      version_ >= 4 ? result : fmt::format(R"("content":[{{"type":"tool-result",{}}}])", result);
  return event("tool/result", fmt::format(R"({{"message":{{"source":{{"callId":"{}"}},{}}}}})", id, content),
               fmt::format(R"(,"surfaceOp":{})", operation));
}

std::int64_t DshLog::use_file(std::string_view tool, std::string_view path, std::string_view result) {
  const std::string id = fmt::format("c{}", seq_);
  call_tool(id, tool, Json::object({{"file_path", path}}).text());
  return tool_result(id, result);
}

void DshLog::declare_removal(std::string_view type, std::int64_t first, std::int64_t last,
                             std::int64_t tokens) {
  event(type, fmt::format(R"({{"shadowedRange":{{"start":{},"end":{}}},"shadowedTokenCount":{},"usage":{}}})",
                          first, last, tokens, usage(7777, 7777)));
}

std::string DshLog::replacing(std::int64_t first, std::int64_t last) const {
  return fmt::format(R"({{"op":"replace","start{0}":{1},"end{0}":{2}}})", version_ >= 3 ? "Seq" : "", first,
                     last);
}

std::string DshLog::text() const {
  std::string all;
  for (const std::string& line : lines) all += line;
  return all;
}

Session DshLog::read() const {
  return read_log(text());
}

Session read_log(std::string_view bytes, std::string_view file_name) {
  const TemporaryFolder folder;
  write_file(folder.path() / file_name, bytes);
  return History::read_file(folder.path() / file_name).session;
}

std::vector<std::string> warning_codes(const Session& session) {
  std::vector<std::string> codes;
  codes.reserve(session.warnings.size());
  for (const Warning& warning : session.warnings) codes.push_back(warning.code);
  return codes;
}

std::string everything_about(const SessionFamily& family) {
  const Session& session = family.session;
  if (session.summary.about.unreadable_reason) return sessions::session_json(session).text();
  static const auto prices = std::make_shared<const PriceBook>(PriceBook::load({}, std::nullopt));
  const std::array bodies{sessions::session_json(session),
                          sessions::usage_json(family),
                          sessions::context_json(session),
                          sessions::outline_json(session),
                          sessions::window_json(session, SIZE_MAX),
                          usage::calls_json(session, prices, Page::everything()),
                          usage::cost_json(family, {family, prices}, SIZE_MAX),
                          sessions::tools_json(session),
                          sessions::tool_calls_json(session, {}),
                          Json::array(session.records.tool_uses, &ToolUse::file)};
  return Json::array(bodies, std::identity()).text();
}

}  // namespace wi::test
