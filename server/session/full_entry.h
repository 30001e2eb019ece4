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

/// A text, or the start of it.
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
  Failure,  ///< The error that ended a turn.
  Turn,     ///< Another turn begins, without a prompt.
};

struct EntryPart {
  PartKind kind = PartKind::Prompt;
  Place place;
  std::optional<Time> time;
  TruncatedText text;  ///< For a tool, its result.
  std::int64_t attachments = 0;
  std::string source;  ///< Of injected text.
  std::optional<ToolUse> use;
  TruncatedText arguments;
};

/// The conversation in full from one prompt up to the next, or up to the first.
struct FullEntry {
  std::int64_t entry = kBeforeFirstPrompt;
  std::string message_id;
  LogPosition position;  ///< Of the prompt.
  std::vector<EntryPart> parts;
};

/// Says, by its index in its passage, whether a part keeps its long texts whole.
using KeepsWhole = std::function<bool(std::size_t part)>;

/// Builds one passage from the events after its prompt. Whoever reads the log starts another at each prompt.
class FullEntryFold {
 public:
  /// With no prompt, it is the opening.
  FullEntryFold(const Place& place, const Event* prompt, KeepsWhole keeps_whole);

  void apply(const Event& event);
  const Place& place() const { return place_; }
  FullEntry take() { return std::move(full_entry_); }

 private:
  EntryPart& add(PartKind kind, const Event& event, const std::string& text);
  void answer(const event::ToolReturned& returned, const Event& event);
  TruncatedText cut(const std::string& text, std::size_t part) const;

  Place place_;
  KeepsWhole keeps_whole_;
  FullEntry full_entry_;
  std::multimap<std::string, std::size_t> unanswered_;  // parts by call id
  bool is_turn_unannounced_ = false;
};

}  // namespace wi
