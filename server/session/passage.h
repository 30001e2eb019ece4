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
struct Cutting {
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

struct Part {
  PartKind kind = PartKind::Prompt;
  Place place;
  std::optional<Time> time;
  Cutting text;  ///< For a tool, its result.
  std::int64_t attachments = 0;
  std::string source;  ///< Of injected text.
  std::optional<ToolUse> use;
  Cutting arguments;
};

/// The conversation in full from one prompt up to the next, or up to the first.
struct Passage {
  std::int64_t entry = kOpening;
  std::string message_id;
  LogPosition position;  ///< Of the prompt.
  std::vector<Part> parts;
};

/// Says, by its index in its passage, whether a part keeps its long texts whole.
using KeepsWhole = std::function<bool(std::size_t part)>;

/// Builds one passage from the events after its prompt. Whoever reads the log starts another at each prompt.
class PassageFold {
 public:
  /// With no prompt, it is the opening.
  PassageFold(const Place& place, const Event* prompt, KeepsWhole keeps_whole);

  void apply(const Event& event);
  const Place& place() const { return place_; }
  Passage take() { return std::move(passage_); }

 private:
  Part& add(PartKind kind, const Event& event, const std::string& text);
  void answer(const event::ToolReturned& returned, const Event& event);
  Cutting cut(const std::string& text, std::size_t part) const;

  Place place_;
  KeepsWhole keeps_whole_;
  Passage passage_;
  std::multimap<std::string, std::size_t> unanswered_;  // parts by call id
  bool is_turn_unannounced_ = false;
};

}  // namespace wi
