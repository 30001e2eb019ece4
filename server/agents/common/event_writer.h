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

  void emit(auto what) { events_.push_back({time_, std::move(what)}); }

  void prompt(std::string id, MessageText body);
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
  struct Output {
    ModelCallKey key = 0;
    std::int64_t tokens = 0;
  };

  std::vector<ModelCallKey> seen;  ///< The keys are sorted.
  std::vector<Output> latest;

  /// Emits what is new in `sample`, and fills in its `call`.
  void take(event::UsageSampled sample, EventWriter& out);

  void fields(auto visit) {
    visit(seen);
    visit(latest);
  }
};

}  // namespace wi
