#pragma once

#include <memory>
#include <string>

#include "agents/agent.h"

namespace wi::codex {

std::unique_ptr<Decoder> create_decoder(const std::string& saved);

}  // namespace wi::codex
