#pragma once

#include <cstdint>
#include <string_view>

namespace wi {

/// FNV-1a. Unlike std::hash it is the same on every machine and in every release, so it may be stored for
/// good.
constexpr std::uint64_t stable_hash(std::string_view bytes) {
  std::uint64_t hash = 0xCBF29CE484222325;
  for (const char byte : bytes) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001B3;
  return hash;
}

}  // namespace wi
