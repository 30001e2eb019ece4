#pragma once

#include "base/parallel.h"
#include "housekeeping/report.h"

namespace wi::housekeeping {

/// Copies each folder that is directly in `source` into `target`, unless that has one of its name. The source
/// stays. Throws `bad-folder`.
Report migrate_artifacts(const Path& source, const Path& target, Progress& progress);

}  // namespace wi::housekeeping
