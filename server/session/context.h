#pragma once

#include <cstdint>
#include <optional>

#include "session/event.h"
#include "session/forecast.h"
#include "session/window.h"

namespace wi {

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
  Window content;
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
