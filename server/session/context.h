#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "session/event.h"

namespace wi {

/// A message in the model's context. There can be very many, so it is plain bytes.
struct WindowItem {
  std::int64_t id = 0;
  std::int64_t original_id = 0;  ///< Differs from `id` once a tool's result has been pruned.
  Place place;
  std::int32_t tokens = 0;
  std::uint16_t source = 0;  ///< An index into `ContextWindow::sources`.
  ItemKind kind = ItemKind::Injected;
  bool calls_tool = false;

  bool is_pruned() const { return id != original_id; }
};

/// What the model is sent now.
struct ContextWindow {
  std::vector<WindowItem> items;  ///< In the order that the model sees them.
  std::vector<std::string> sources{""};
  std::vector<ToolSchema> tools;

  /// `item` as this window holds it, which names its source if that is new.
  WindowItem admit(const ContextItem& item, const Place& place);
  /// The system prompt in force, where that is a message.
  const WindowItem* system_prompt() const;
};

/// The messages' estimated size, by who wrote them.
struct MessageParts {
  std::int64_t prompts = 0;
  std::int64_t injected = 0;  ///< With compaction summaries, and system prompts that a later one overrules.
  std::int64_t replies = 0;   ///< With their reasoning, and the arguments of their tool calls.
  std::int64_t tool_results = 0;
};

/// The parts add up to `total`. An agent's own total can drift from the sum of the messages, when it gives a
/// wrong size for what a compaction removed: the parts are then scaled to it.
MessageParts split_messages(const ContextWindow& window, std::int64_t total);

struct Forecast {
  std::int64_t turns_left = 0;  ///< Whole turns that fit before the agent compacts.
  std::int64_t tokens_per_turn = 0;
  std::int64_t turns_measured = 0;
  std::int64_t compacts_at = 0;
};

/// Measures how much recent turns have added to the prompt. `projected` is always the next request's size.
struct ForecastFold {
  std::optional<std::int64_t> compacts_at;
  std::optional<std::int64_t> size_at_turn_start;  ///< Empty if this turn's growth will say nothing.
  std::vector<std::int64_t> recent_growth;

  void apply(const Event& event, std::optional<std::int64_t> projected);
  /// Empty with too few turns to go on, or no known window.
  std::optional<Forecast> forecast(std::optional<std::int64_t> projected) const;

 private:
  void measure_turn(std::optional<std::int64_t> projected);
};

struct ContextFigures {
  std::optional<std::int64_t> pressure_tokens;   ///< The prompt of the last call, as the provider counted it.
  std::optional<std::int64_t> projected_tokens;  ///< That, plus the estimated growth since.
  std::optional<std::int64_t> window;
  bool is_window_assumed = false;  ///< It is the model's usual one, as the log gives none.
  // Estimates, which do not add up to the figures above.
  std::optional<std::int64_t> system_tokens = 0;
  std::optional<std::int64_t> tools_tokens = 0;
  std::int64_t message_tokens = 0;
  MessageParts message_parts;
  std::optional<Forecast> forecast;

  /// How much of the window the next request will take. It can pass 100.
  std::optional<double> percent() const;
};

/// Follows what is in the model's context, and how full it is.
struct ContextFold {
  ContextWindow content;
  std::int64_t item_tokens = 0;  ///< The messages' size, for the breakdown.
  std::int64_t growth = 0;       ///< How much they have grown since the last sample.
  std::optional<std::int64_t> preamble_system_tokens = 0;
  std::optional<std::int64_t> tools_tokens = 0;
  std::optional<std::int64_t> size_before_growth;  ///< The pressure, or an estimate that has overtaken it.
  std::optional<std::int64_t> pressure_tokens;
  std::optional<std::int64_t> window;
  ForecastFold forecast;

  void apply(const Event& event, const Place& place);
  ContextFigures figures() const;

 private:
  void replace(const event::ContextReplaced& replacement, const Place& place);
  std::optional<std::int64_t> projected_tokens() const;
};

}  // namespace wi
