#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "checkpoints/state_file.h"
#include "config/settings.h"

namespace wi::checkpoints {

/// A measure that has reached its setting.
struct Reason {
  Tier tier = Tier::Quick;
  std::string_view code;  ///< "todo-finished", "tool-calls" or "context-pressure".
  double value = 0;
  int threshold = 0;
};

/// Those for the highest tier first. None if no save is due.
std::vector<Reason> reasons_to_save(const Facts& facts, const Marks& marks,
                                    const CheckpointSettings& settings);

Marks marks_after(Tier tier, const Facts& facts, Marks marks, const CheckpointSettings& settings);

}  // namespace wi::checkpoints
