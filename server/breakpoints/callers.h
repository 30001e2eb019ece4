#pragma once

#include <cstdint>

#include "breakpoints/call.h"
#include "breakpoints/store.h"

/// What is remembered of a caller from one call to the next.
namespace wi::breakpoints {

/// Within a transaction: the next call of this one's caller is to be held.
void arm_step(Store& store, const Call& call);
bool is_stepping(Store& store, const Call& call);
/// False if there was none, as when another call has just taken it.
bool take_step(Store& store, const Call& call);

/// Notes `call`, and returns how many like it its caller has now made in a row.
std::int64_t count_streak(Store& store, const Call& call);

}  // namespace wi::breakpoints
