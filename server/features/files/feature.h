#pragma once

#include "features/feature.h"

/// Lists, previews and opens the files of a workspace. app/allowed_paths.h decides which paths may be
/// reached.
namespace wi::files {

std::vector<Route> routes();
Topics topics(const TopicRequest& request);

inline constexpr Feature kFeature{.routes = routes, .topics = topics};

}  // namespace wi::files
