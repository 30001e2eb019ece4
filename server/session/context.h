#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "session/event.h"

namespace wi {

struct ContextFigures {
  std::optional<std::int64_t> pressure_tokens;   ///< The prompt of the last call, as the provider counted it.
  std::optional<std::int64_t> projected_tokens;  ///< That, plus the estimated growth since.
  std::optional<std::int64_t> window;
  // Estimates, which do not add up to the figures above.
  std::int64_t system_tokens = 0;
  std::int64_t tools_tokens = 0;
  std::int64_t message_tokens = 0;

  /// How much of the window the next request will take. It can pass 100.
  std::optional<double> percent() const;
};

/// Follows what is in the model's context, and how full it is.
struct ContextFold {
  std::vector<ContextItem> items;  ///< In the order that the model sees them.
  std::int64_t item_tokens = 0;    ///< Their size, for the breakdown.
  std::int64_t growth = 0;         ///< How much they have grown since the last sample.
  event::PreambleChanged preamble;
  std::optional<std::int64_t> pressure_tokens;
  std::optional<std::int64_t> window;

  void apply(const Event& event);
  ContextFigures figures() const;

 private:
  void replace(const event::ContextReplaced& replacement);
};

}  // namespace wi
