#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "housekeeping/household.h"
#include "housekeeping/report.h"

namespace wi::housekeeping {

enum class Part : std::uint8_t {
  Whole,
  RecordOnly,  ///< What makes it a session: its logs and rows.
  ArtifactsOnly,
};

/// Moves sessions to the trash, each with its subagents. One that may be running is refused, and the others
/// go on.
Report delete_sessions(const Household& household, const std::vector<std::string>& typed_ids, Part part,
                       const Consent& consent);

}  // namespace wi::housekeeping
