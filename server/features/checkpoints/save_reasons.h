#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "config/settings.h"
#include "features/checkpoints/state_file.h"

namespace wi::checkpoints {

/// A measure that has reached its setting.
struct SaveReason {
  Tier tier = Tier::Quick;
  std::string_view code;  ///< "todo-finished", "tool-calls" or "context-pressure".
  double value = 0;
  int threshold = 0;
};

/// Those for the highest tier first. None if no save is due.
std::vector<SaveReason> reasons_to_save(const SessionFacts& facts, const Marks& marks,
                                        const CheckpointSettings& settings);

Marks marks_after(Tier tier, const SessionFacts& facts, Marks marks, const CheckpointSettings& settings);

}  // namespace wi::checkpoints
