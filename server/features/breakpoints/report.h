#pragma once

#include "features/breakpoints/hits.h"

namespace wi::breakpoints {

/// Writes `DEBUG-<date>-<time>.md` in the state folder, and records that name in `hit` and in state.db. If
/// the name is taken, the hit's id is added to it.
void write_report(Store& store, BreakpointHit& hit, const SessionFigures& figures);

}  // namespace wi::breakpoints
