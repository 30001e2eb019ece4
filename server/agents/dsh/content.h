#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "agents/common/json_fields.h"
#include "session/event.h"

/// These functions read messages, and size them exactly as DSH's token meter does: one token for every four
/// UTF-16 units, rounded up, and four more for each block and each message.
namespace wi::dsh {

enum class Role : std::uint8_t { User, Assistant, Developer, Tool };

struct Content {
  std::int32_t tokens = 0;
  std::string text;                  ///< The text blocks, joined by newlines.
  std::size_t first_text_bytes = 0;  ///< The length of the first block in `text`.
  std::string reasoning;
  std::int64_t attachments = 0;
  std::vector<ReplyPart> parts;  ///< Neighbouring blocks of text, or of reasoning, are one part.
  bool is_error = false;         ///< Up to format v3, a tool's result reports an error in its block.
};

Content read_content(fields::Object& message, Role role);
/// Reads blocks that are not a message, and so adds no tokens for one.
Content read_blocks(fields::Array blocks);

/// Reads a `system/message`, which is sized as one text with no overhead for each block.
Content read_system_prompt(fields::Object& message, std::int64_t format_version);

/// Reads the header of a `request/header` record.
event::PreambleChanged read_preamble(fields::Object& header);

}  // namespace wi::dsh
