#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "config/settings.h"
#include "features/checkpoints/facts.h"
#include "features/checkpoints/stamp.h"

namespace wi::checkpoints {

/// Says how much a save writes. A quick save updates the task, the status and the next steps. A full save
/// updates all of the state file, and an archive also adds a file to archive/.
enum class Tier : std::uint8_t { Quick, Full, Archive };

/// The names are in the order of `Tier`.
std::vector<std::string_view> tier_names();
std::string_view tier_name(Tier tier);

/// A figure that has reached the threshold which the settings give it.
struct SaveReason {
  Tier tier = Tier::Quick;
  std::string_view code;  ///< It is "todo-finished", "tool-calls" or "context-pressure".
  double value = 0;
  int threshold = 0;
};

/// Returns the reasons for the highest tier first, and none if no save is due.
std::vector<SaveReason> reasons_to_save(const SessionFacts& facts, const SaveCounters& counters,
                                        const CheckpointSettings& settings);

/// Returns `counters` as they stand after a save of this tier.
SaveCounters counters_after(Tier tier, const SessionFacts& facts, SaveCounters counters,
                            const CheckpointSettings& settings);

}  // namespace wi::checkpoints
