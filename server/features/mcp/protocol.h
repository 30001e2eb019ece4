#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "app/parameters.h"

namespace wi::mcp {

struct Argument {
  enum class Type : std::uint8_t { String, Integer, Boolean };

  std::string_view name;
  Type type = Type::String;
  std::string_view description;
  bool is_required = false;
};

struct ToolCall {
  std::string tool;
  Parameters arguments;
  std::string client;  ///< This is the name that the client gave itself.
  /// These are the texts in the request's `_meta`, where agents put the id of their session or of the call.
  std::vector<std::string> hints;
};

struct Tool {
  std::string_view name;
  std::string_view description;
  std::vector<Argument> arguments;
  /// What it throws goes to the model as the tool's error.
  std::function<std::string(const ToolCall& call)> answer;
};

/// Holds the server's side of one conversation with a client.
class Protocol {
 public:
  /// `instructions` tell the model what the tools are for.
  Protocol(std::vector<Tool> tools, std::string instructions)
      : tools_(std::move(tools)), instructions_(std::move(instructions)) {}

  /// Returns the line to send back, or nothing for a notification.
  std::optional<std::string> answer(std::string_view line);

 private:
  struct Message;

  std::optional<std::string> answer_message(const Message& message);

  std::vector<Tool> tools_;
  std::string instructions_;
  std::string client_;
};

}  // namespace wi::mcp
