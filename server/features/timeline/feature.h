#pragma once

#include "features/feature.h"

/// Says where a session's time went: to the model, tools, subagents, retries or waiting for the person. All
/// of it is in timeline.h.
namespace wi::timeline {

std::vector<Route> routes();

inline constexpr Feature kFeature{.routes = routes};

}  // namespace wi::timeline
