#pragma once

#include "features/feature.h"

/// Lists, previews and opens the files of a workspace. app/allowed_paths.h decides which paths may be
/// reached. Start at routes.cpp.
///
///   listing    One page of a folder's entries.
///   preview    The start of a text file, and the rules for which files are secret.
///   opener     Opening a path in the user's own application, and the check that it would not be run.
///   topics     The live updates of a folder.
namespace wi::files {

std::vector<Route> routes();
Topics topics(const TopicRequest& request);

inline constexpr Feature kFeature{.routes = routes, .topics = topics};

}  // namespace wi::files
