#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "session/event.h"

/// These functions estimate the size of texts that no provider has counted one by one. DSH's rule is used for
/// every agent: one token for four UTF-16 units, rounded up.
namespace wi {

/// Each block and each message adds this many tokens.
constexpr std::int32_t kOverheadTokens = 4;
/// Providers charge about this much for an image of the largest size that they keep.
constexpr std::int32_t kImageTokens = 1600;

/// The limit on a line's length keeps these estimates, and their sum over one line, within 32 bits.
std::int32_t tokens_in(std::size_t utf16_units);
std::int32_t tokens_in(std::string_view text);

Digest digest_of(std::string_view text);

/// Returns the name and estimated size of each tool schema in `json`, which is an array in compact JSON.
std::vector<ToolSchema> read_schemas(std::string_view json);

}  // namespace wi
