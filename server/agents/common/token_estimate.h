#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "session/event.h"

/// Sizes of texts that no provider has counted one by one. The rule is DSH's, for every agent: a token for
/// four UTF-16 units, rounded up.
namespace wi {

/// For each block and each message.
constexpr std::int32_t kOverhead = 4;
/// About what providers charge for an image of the largest size that they keep.
constexpr std::int32_t kImageTokens = 1600;

/// The limit on a line's length keeps these, and any sum of them over one line, within 32 bits.
std::int32_t tokens_in(std::size_t utf16_units);
std::int32_t tokens_in(std::string_view text);

Digest digest_of(std::string_view text);

/// `json` is an array of tool schemas. Each one's share is sized like the whole, as compact JSON.
std::vector<ToolSchema> read_schemas(std::string_view json);

}  // namespace wi
