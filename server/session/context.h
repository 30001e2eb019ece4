#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "session/event.h"

namespace wi {

/// A message in the model's context, or one part of a reply. There can be very many, so it is trivially
/// copyable and saved as bytes.
struct WindowItem {
  std::int64_t id = 0;
  std::int64_t original_id = 0;  ///< It differs from `id` once a tool's result has been pruned.
  Place place;
  std::int32_t tokens = 0;
  std::uint16_t source = 0;  ///< An index into `ContextWindow::sources`.
  ItemKind kind = ItemKind::Injected;
  ReplyPartKind part = ReplyPartKind::Text;  ///< It means something only for a reply.

  bool is_pruned() const { return id != original_id; }
};

/// Holds what the model is sent now.
struct ContextWindow {
  std::vector<WindowItem> items;  ///< The items are in the order that the model sees them.
  std::vector<std::string> sources{""};
  std::vector<ToolSchema> tools;
  /// This many items come before `items`, and are left out so that an append need not load or save them.
  std::int64_t omitted_count = 0;

  /// Converts `item` to the compact form, and adds its source to `sources` if that is new.
  WindowItem to_window_item(const ContextItem& item, const Place& place);
  /// Adds `item` at the end. A reply becomes one item for each of its parts, all with its id.
  void append(const ContextItem& item, const Place& place);
  /// Returns the system prompt in force, or null if no message is one.
  const WindowItem* system_prompt() const;
};

/// The messages' estimated size, by who wrote them.
struct MessageParts {
  std::int64_t prompts = 0;
  /// It includes compaction summaries, and system prompts that a later one overrules.
  std::int64_t injected = 0;
  std::int64_t replies = 0;  ///< It includes reasoning and the arguments of tool calls.
  std::int64_t tool_results = 0;
};

struct Forecast {
  std::int64_t turns_left = 0;  ///< This many whole turns fit before the agent compacts.
  std::int64_t tokens_per_turn = 0;
  std::int64_t turns_measured = 0;
  std::int64_t compacts_at = 0;
};

/// Measures how much recent turns have added to the prompt. `projected` is always the next request's size.
struct ForecastFold {
  std::optional<std::int64_t> compacts_at;
  /// It is unset if this turn's growth cannot be measured.
  std::optional<std::int64_t> size_at_turn_start;
  std::vector<std::int64_t> recent_growth;

  void apply(const Event& event, std::optional<std::int64_t> projected);
  /// Returns nothing if too few turns were measured, or if the size at which the agent compacts is unknown.
  std::optional<Forecast> forecast(std::optional<std::int64_t> projected) const;

 private:
  void measure_turn(std::optional<std::int64_t> projected);
};

struct ContextFigures {
  /// The size of the last call's prompt, as the provider counted it.
  std::optional<std::int64_t> pressure_tokens;
  /// The size of the next request: `pressure_tokens` plus the estimated growth since.
  std::optional<std::int64_t> projected_tokens;
  std::optional<std::int64_t> window;
  /// True if the log gives no window, so that the model's default is used.
  bool is_window_assumed = false;
  // The sizes below are estimates, and do not add up to the figures above.
  std::optional<std::int64_t> system_tokens = 0;
  std::optional<std::int64_t> tools_tokens = 0;
  std::int64_t message_tokens = 0;
  MessageParts message_parts;
  std::optional<Forecast> forecast;

  /// Returns the percentage of the window that the next request will take. It can exceed 100.
  std::optional<double> percent() const;
};

/// Follows what is in the model's context, and how full it is.
struct ContextFold {
  ContextWindow content;
  std::int64_t item_tokens = 0;  ///< The messages' size, for the breakdown.
  std::int64_t growth = 0;       ///< The tokens that messages have added since the last sample.
  std::optional<std::int64_t> preamble_system_tokens = 0;
  std::optional<std::int64_t> tools_tokens = 0;
  /// It equals `pressure_tokens`, unless the agent has logged a newer estimate.
  std::optional<std::int64_t> size_before_growth;
  std::optional<std::int64_t> pressure_tokens;
  std::optional<std::int64_t> window;
  ForecastFold forecast;
  /// These two stand in for the items that `content` omits. The parts count a system prompt as injected.
  MessageParts omitted_parts;
  std::int64_t omitted_system_tokens = 0;

  void apply(const Event& event, const Place& place);
  ContextFigures figures() const;

  /// Drops the items, and keeps what the figures need of them.
  void omit_items();
  /// True if `restore_items` must be called before `event` is applied.
  bool needs_omitted_items(const Event& event) const;
  void restore_items(std::vector<WindowItem> omitted);

 private:
  MessageParts measured_parts() const;
  std::int64_t system_item_tokens() const;
  void replace(const event::ContextReplaced& replacement, const Place& place);
  std::optional<std::int64_t> projected_tokens() const;
};

}  // namespace wi
