#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "session/tool_uses.h"

namespace wi {

/// Holds a text, or only its start, with the size of the whole.
struct TruncatedText {
  std::string text;
  std::size_t whole_bytes = 0;

  bool is_cut() const { return text.size() < whole_bytes; }
};

enum class PartKind : std::uint8_t {
  Prompt,
  Injected,
  Reasoning,
  Reply,
  Tool,
  Compaction,
  Failure,   ///< The part is the error that ended a turn.
  Turn,      ///< Another turn begins, without a prompt.
  Answer,    ///< The person typed these words to refuse a tool call or to answer its question.
  Subagent,  ///< The part is the task or a reply of a subagent that has no log of its own.
};

struct EntryPart {
  PartKind kind = PartKind::Prompt;
  Place place;
  std::optional<Time> time;
  TruncatedText text;  ///< For a tool call, this is its result.
  std::int64_t attachments = 0;
  /// It names what injected the text. For a subagent's part it is "task" or "reply".
  std::string source;
  std::string call_id;  ///< It is set for an answer.
  std::optional<ToolUse> use;
  TruncatedText arguments;
};

/// The full conversation from one prompt up to the next, or from the start up to the first prompt.
struct FullEntry {
  std::int64_t entry = kBeforeFirstPrompt;
  std::string message_id;
  LogPosition position;  ///< The position of the prompt's line.
  std::vector<EntryPart> parts;
};

/// Returns true if the part with this index in its entry keeps its long texts whole.
using KeepsWhole = std::function<bool(std::size_t part)>;

/// Builds one `FullEntry` from the events after its prompt. The log's reader starts a new fold at each
/// prompt.
class FullEntryFold {
 public:
  /// If `prompt` is null, the fold builds the entry that comes before the first prompt.
  FullEntryFold(const Place& place, const Event* prompt, KeepsWhole keeps_whole);

  void apply(const Event& event, const Place& place);
  FullEntry take() { return std::move(full_entry_); }

 private:
  EntryPart& add(PartKind kind, const Event& event, const std::string& text);
  void add_result(const event::ToolReturned& returned, const Event& event);
  TruncatedText truncate(const std::string& text, std::size_t part) const;

  Place place_;
  KeepsWhole keeps_whole_;
  FullEntry full_entry_;
  // Maps the id of each tool call that has no result yet to the index of its part.
  std::multimap<std::string, std::size_t> pending_tool_parts_;
  bool is_turn_part_due_ = false;
};

}  // namespace wi
