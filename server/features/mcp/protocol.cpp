#include "features/mcp/protocol.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <ranges>

#include "app/common_json.h"
#include "app/service.h"
#include "base/limits.h"
#include "base/text/text.h"

namespace wi::mcp {
namespace {

using Received = nlohmann::json;

/// The tools are the same in all of these. A client that asks for another is offered the last.
constexpr auto kProtocolVersions =
    std::to_array<std::string_view>({"2024-11-05", "2025-03-26", "2025-06-18", "2025-11-25"});

constexpr int kParseError = -32700;
constexpr int kInvalidRequest = -32600;
constexpr int kMethodNotFound = -32601;
constexpr int kInvalidParams = -32602;

/// Returns null unless `object` is an object with this key.
const Received& member_of(const Received& object, const char* key) {
  static const Received missing;
  return object.contains(key) ? object.at(key) : missing;
}

std::string text_in(const Received& value) {
  return value.is_string() ? value.get<std::string>() : "";
}

std::string reply(const Received& id, std::string_view kind, Json body) {
  return Json::object({{"jsonrpc", "2.0"}, {"id", Json::from_text(id.dump())}, {kind, std::move(body)}})
      .text();
}

std::string refusal(const Received& id, int code, std::string_view message) {
  return reply(id, "error", Json::object({{"code", code}, {"message", message}}));
}

Json tool_json(const Tool& tool) {
  constexpr std::array kTypeNames{"string", "integer", "boolean"};
  std::vector<std::pair<std::string_view, Json>> properties;
  std::vector<std::string_view> required;
  for (const Argument& argument : tool.arguments) {
    properties.emplace_back(argument.name,
                            Json::object({{"type", kTypeNames.at(static_cast<std::size_t>(argument.type))},
                                          {"description", argument.description}}));
    if (argument.is_required) required.push_back(argument.name);
  }
  return Json::object({
      {"name", tool.name},
      {"description", tool.description},
      {"inputSchema", Json::object({{"type", "object"},
                                    {"properties", Json::object(properties, std::identity())},
                                    {"required", Json::array(required)}})},
      {"annotations", Json::object({{"readOnlyHint", true}, {"openWorldHint", false}})},
  });
}

/// Models write numbers and flags as texts too, and null for what they leave out, so each value is read as a
/// query's would be.
Parameters read_arguments(const Tool& tool, const Received& given) {
  if (!given.is_null() && !given.is_object())
    throw bad_parameter("arguments", "an object", given.type_name());
  Parameters arguments;
  for (const auto& item : given.items()) {
    const Received& value = item.value();
    if (std::ranges::count(tool.arguments, item.key(), &Argument::name) == 0) {
      throw Error(ErrorKind::BadInput, "bad-parameter",
                  fmt::format(R"(There is no argument "{}". It takes: {}.)", excerpt(item.key(), 40),
                              fmt::join(tool.arguments | std::views::transform(&Argument::name), ", ")));
    }
    if (value.is_structured()) throw bad_parameter(item.key(), "a single value", value.type_name());
    if (!value.is_null()) arguments.set(item.key(), value.is_string() ? text_in(value) : value.dump());
  }
  for (const Argument& argument : tool.arguments) {
    if (argument.is_required && !arguments.text(std::string(argument.name)))
      throw Error(ErrorKind::BadInput, "bad-parameter", fmt::format(R"("{}" is required.)", argument.name));
  }
  return arguments;
}

std::vector<std::string> texts_in(const Received& meta) {
  std::vector<std::string> texts;
  for (const Received& value : meta.flatten()) {
    if (value.is_string()) texts.push_back(text_in(value));
  }
  return texts;
}

/// A failure is a result too, so that the model reads it and can correct its call.
Json result_of(const Tool& tool, const Received& params, const std::string& client) {
  const auto result = [](std::string_view text, bool is_error) {
    return Json::object(
        {{"content", Json::array(std::array{Json::object({{"type", "text"}, {"text", text}})})},
         {"isError", is_error}});
  };
  try {
    return result(tool.answer({std::string(tool.name), read_arguments(tool, member_of(params, "arguments")),
                               client, texts_in(member_of(params, "_meta"))}),
                  false);
  } catch (const std::exception& exception) {
    return result(as_error(exception).what(), true);
  }
}

}  // namespace

struct Protocol::Message {
  const Received& json;
};

std::optional<std::string> Protocol::answer(std::string_view line) {
  if (trim(line).empty()) return std::nullopt;
  if (line.size() > limits::kMcpMessageBytes || nests_deeper_than(line, limits::kJsonDepth))
    return refusal({}, kInvalidRequest, "The message is too large, or nests too deeply.");
  const Received received = Received::parse(line, nullptr, /*allow_exceptions=*/false);
  if (received.is_discarded()) return refusal({}, kParseError, "Each line must be one JSON-RPC message.");
  if (!received.is_array() || received.empty()) return answer_message({received});

  std::vector<std::string> replies;
  for (const Received& message : received) {
    if (std::optional<std::string> text = answer_message({message})) replies.push_back(std::move(*text));
  }
  return replies.empty() ? std::nullopt : std::optional(fmt::format("[{}]", fmt::join(replies, ",")));
}

std::optional<std::string> Protocol::answer_message(const Message& message) {
  const Received& id = member_of(message.json, "id");
  const Received& params = member_of(message.json, "params");
  const std::string method = text_in(member_of(message.json, "method"));
  if (message.json.contains("result") || message.json.contains("error")) return std::nullopt;
  if (method.empty()) return refusal(id, kInvalidRequest, "The message has no method.");
  if (id.is_null()) return std::nullopt;

  if (method == "ping") return reply(id, "result", Json::object({}));
  if (method == "tools/list")
    return reply(id, "result", Json::object({{"tools", Json::array(tools_, tool_json)}}));
  if (method == "initialize") {
    client_ = text_in(member_of(member_of(params, "clientInfo"), "name"));
    const std::string asked = text_in(member_of(params, "protocolVersion"));
    const std::string_view version =
        std::ranges::count(kProtocolVersions, asked) > 0 ? asked : kProtocolVersions.back();
    return reply(
        id, "result",
        Json::object({{"protocolVersion", version},
                      {"capabilities", Json::object({{"tools", Json::object({})}})},
                      {"serverInfo", Json::object({{"name", "workspace-inspector"}, {"version", kVersion}})},
                      {"instructions", instructions_}}));
  }
  if (method != "tools/call") return refusal(id, kMethodNotFound, "This server has only tools.");
  const auto tool = std::ranges::find(tools_, text_in(member_of(params, "name")), &Tool::name);
  if (tool == tools_.end())
    return refusal(id, kInvalidParams, "There is no such tool. tools/list names them.");
  return reply(id, "result", result_of(*tool, params, client_));
}

}  // namespace wi::mcp
