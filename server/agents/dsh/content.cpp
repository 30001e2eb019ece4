#include "agents/dsh/content.h"

#include "agents/common/token_estimate.h"
#include "base/text/text.h"

namespace wi::dsh {
namespace {

using fields::Array;
using fields::field;
using fields::Object;

/// DSH sizes a block that is not text or a tool's by its compact JSON, which is the form that the log holds.
std::int32_t tokens_as_json(Object& block, std::string_view type) {
  std::size_t left_out = 0;
  if (type == "image") {
    if (std::optional<fields::Value> offloaded = fields::find(block, "offloaded")) {
      left_out = std::string_view(R"(,"offloaded":)").size() + utf16_length(offloaded->raw_json());
    }
  }
  block.reset().value();
  return tokens_in(utf16_length(block.raw_json()) - left_out);
}

void add_part(std::string_view block_type, std::int32_t tokens, std::vector<ReplyPart>& parts) {
  ReplyPartKind kind = block_type == "reasoning" ? ReplyPartKind::Reasoning : ReplyPartKind::Text;
  if (block_type == "tool-call") kind = ReplyPartKind::ToolCall;
  if (parts.empty() || parts.back().kind != kind || kind == ReplyPartKind::ToolCall) parts.push_back({kind});
  parts.back().tokens += tokens;
}

/// The limit on a line's nesting bounds the recursion.
void add_blocks(Array blocks, Content& content) {
  for (Object block : blocks) {
    const std::string_view type = fields::text(field(block, "type"));
    const std::int32_t tokens_before = content.tokens;
    content.tokens += kOverheadTokens;
    if (type == "text" || type == "reasoning") {
      const std::string_view text = fields::text(field(block, "text"));
      content.tokens += tokens_in(text);
      if (type == "text" && content.text.empty()) content.first_text_bytes = text.size();
      std::string& kept = type == "text" ? content.text : content.reasoning;
      kept.append(kept.empty() ? "" : "\n").append(text);
    } else if (type == "tool-call") {
      content.tokens += tokens_in(fields::text(field(block, "name")));
      content.tokens += tokens_in(fields::text(field(block, "arguments")));
    } else if (type == "tool-result") {
      add_blocks(field(block, "content"), content);
      content.is_error = fields::is_true(block, "isError");
    } else {
      content.tokens += tokens_as_json(block, type);
      if (type == "image" || type == "file") ++content.attachments;
    }
    add_part(type, content.tokens - tokens_before, content.parts);
  }
}

}  // namespace

Content read_system_prompt(Object& message, std::int64_t format_version) {
  // From v4 on, the texts are trimmed and joined with a blank line between them.
  const bool is_joined = format_version >= 4;
  std::optional<std::string> joined;
  for (Object block : field(message, "content").get_array()) {
    const std::string whole = fields::optional_text(block, "text").value_or("");
    const std::string_view text = is_joined ? trim(whole) : whole;
    if (is_joined && text.empty()) continue;
    (joined ? joined->append(is_joined ? "\n\n" : "") : joined.emplace()).append(text);
  }
  if (!joined) return {};
  return {.tokens = tokens_in(*joined) + kOverheadTokens, .text = std::move(*joined)};
}

Content read_blocks(Array blocks) {
  Content content;
  add_blocks(blocks, content);
  return content;
}

Content read_content(Object& message, Role role) {
  Content content = read_blocks(field(message, "content"));
  const bool is_never_sent = content.tokens == 0 && (role == Role::Assistant || role == Role::Developer);
  if (!is_never_sent) content.tokens += kOverheadTokens;
  return content;
}

event::PreambleChanged read_preamble(Object& header) {
  event::PreambleChanged preamble;
  if (const std::optional<fields::Value> system = fields::find(header, "system")) {
    const std::string_view text = fields::text(*system);
    if (!text.empty()) preamble.system_tokens = tokens_in(text) + kOverheadTokens;
    preamble.system_digest = digest_of(text);
  }
  if (std::optional<fields::Value> tools = fields::find(header, "tools")) {
    const std::string_view json = tools->raw_json();
    if (!json.starts_with("[]")) preamble.tools_tokens = tokens_in(json) + kOverheadTokens;
    preamble.tools_digest = digest_of(json);
    preamble.tools = read_schemas(json);
  }
  return preamble;
}

}  // namespace wi::dsh
