#pragma once

#include "agents/agent.h"

namespace wi {

/// Writes the built-in sample history and its workspace into `folder`, dated as if it had just happened,
/// and returns the agents that read it.
Agents unpack_sample(const Path& folder);

}  // namespace wi
