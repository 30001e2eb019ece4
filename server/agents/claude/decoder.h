#pragma once

#include <memory>
#include <string>

#include "agents/agent.h"

namespace wi::claude {

/// The file's name is the session's id, and says whether it is a subagent's.
std::unique_ptr<Decoder> create_decoder(const Path& log, const std::string& saved, Depth depth);

}  // namespace wi::claude
