#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "agents/agent.h"

namespace wi::dsh {

constexpr std::int64_t kNewestFormatVersion = 4;

/// One decoder reads every version, since their shapes never collide. `named_version` is the one in the
/// file's name, which serves if the header is lost.
std::unique_ptr<Decoder> create_decoder(std::int64_t named_version, const std::string& saved);

}  // namespace wi::dsh
