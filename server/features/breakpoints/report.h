#pragma once

#include "features/breakpoints/hits.h"

namespace wi::breakpoints {

/// Writes `DEBUG-<date>-<time>.md` in the state folder, with the hit's id after it if that name is taken, and
/// notes the name in `hit`.
void write_report(Store& store, BreakpointHit& hit, const SessionFigures& figures);

}  // namespace wi::breakpoints
