#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "agents/common/token_estimate.h"
#include "session/event.h"

namespace wi {

/// A message's text, and how many images or files came with it.
struct MessageText {
  std::string text;
  std::int64_t attachments = 0;

  void add(std::string_view more) { text.append(text.empty() || more.empty() ? "" : "\n").append(more); }
};

/// Emits each message together with its context item, for an agent that does not log its context itself.
class EventWriter {
 public:
  /// `item_count` numbers the messages, and must be kept from line to line.
  EventWriter(std::vector<Event>& events, std::optional<Time> time, std::int64_t& item_count)
      : events_(events), time_(time), item_count_(item_count) {}

  std::optional<Time> time() const { return time_; }
  void emit(auto what) { events_.push_back({time_, std::move(what)}); }

  void prompt(std::string id, MessageText body, std::optional<LogPosition> earlier_position = std::nullopt);
  void inject(const std::string& source, MessageText body);
  void reply(event::Reply reply);
  void call(event::ToolCalled called);
  void result(event::ToolReturned returned);

 private:
  ContextItem item(ItemKind kind, std::string_view text, std::int64_t attachments = 0);
  void append(ContextItem item) {
    emit(event::ContextAppended{std::move(item), /*counts_toward_projection=*/false});
  }

  std::vector<Event>& events_;
  std::optional<Time> time_;
  std::int64_t& item_count_;
};

/// Counts a reply once although the log spreads it over several lines, each with a usage. It takes the
/// largest output that any line gives, because early lines can have a placeholder.
struct ReplyUsageCounter {
  struct Reply {
    ModelCallKey key = 0;
    Tokens tokens;
    Time time = 0;
    Digest stop_reason = 0;
    std::int64_t turn = 0;
    std::int64_t inputs_before = 0;
  };

  std::vector<ModelCallKey> seen;  ///< The keys are sorted.
  std::vector<Reply> latest;
  std::int64_t call_count = 0;
  std::int64_t turn_count = 0;
  std::int64_t input_count = 0;  ///< It counts turns and tool results, since only those lead to another call.

  void note_tool_result() { ++input_count; }
  void note_turn() {
    ++turn_count;
    ++input_count;
  }

  /// True if the line begins another reply although a recent one has the same key, as some relays cause.
  /// `stop_reason` is 0 if the line gives none.
  bool is_id_reused(ModelCallKey key, const Tokens& tokens, std::optional<Time> time,
                    Digest stop_reason) const;
  /// Emits what is new in `sample`, and fills in its `call`.
  void take(event::UsageSampled sample, EventWriter& out, Digest stop_reason = 0);

  void fields(auto visit) {
    visit(seen);
    visit(latest);
    visit(call_count);
    visit(turn_count);
    visit(input_count);
  }
};

}  // namespace wi
