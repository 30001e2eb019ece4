#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "agents/common/json_fields.h"
#include "session/event.h"

/// Reads messages, and sizes them exactly as DSH's token meter does: a token for every four UTF-16 units,
/// rounded up, and four more for each block and each message.
namespace wi::dsh {

enum class Role : std::uint8_t { User, Assistant, Developer, Tool };

struct Content {
  std::int32_t tokens = 0;
  std::string text;  ///< Of the text blocks.
  std::string reasoning;
  std::int64_t attachments = 0;
  bool calls_tool = false;
  bool is_error = false;  ///< Up to v3, a tool's result says so in its block.
};

Content read_content(fields::Object& message, Role role);
/// For blocks that are not a message.
Content read_blocks(fields::Array blocks);

/// For a `system/message`, which is sized as one text with nothing for each block.
Content read_system_prompt(fields::Object& message, std::int64_t format_version);

/// `header` is that of a `request/header` event.
event::PreambleChanged read_preamble(fields::Object& header);

}  // namespace wi::dsh
