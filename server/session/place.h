#pragma once

#include <cstdint>

#include "session/event.h"

namespace wi {

/// Stands for an entry's index before the first prompt.
constexpr std::int64_t kOpening = -1;

/// Where in the conversation something happened.
struct Place {
  std::int64_t entry = kOpening;  ///< That of the last prompt before it, even if its turn has ended.
  std::int64_t turn = 0;
  std::int64_t step = 0;

  void apply(const Event& event) {
    if (const auto* new_turn = std::get_if<event::TurnStarted>(&event.what)) {
      turn = new_turn->turn.value_or(turn + 1);
      step = 0;
    } else if (const auto* new_step = std::get_if<event::StepStarted>(&event.what)) {
      step = new_step->step.value_or(step + 1);
    } else if (std::holds_alternative<event::Prompt>(event.what)) {
      ++entry;
    }
  }

  bool operator==(const Place&) const = default;
};

}  // namespace wi
