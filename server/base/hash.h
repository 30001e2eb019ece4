#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

struct XXH3_state_s;  // NOLINT(readability-identifier-naming)

namespace wi {

/// Returns a 64-bit XXH3 hash for the index. Unlike std::hash, it is the same in all builds that share an
/// index.
std::uint64_t quick_hash(std::string_view bytes);

/// A 128-bit XXH3 checksum, as `xxh128sum` prints it. It detects damage, but not forgery.
class Checksum {
 public:
  Checksum();

  static std::string of(std::string_view bytes);

  void add(std::string_view bytes);
  std::string hex() const;

 private:
  std::shared_ptr<XXH3_state_s> state_;
};

/// Returns an FNV-1a hash. It is the same on every machine and in every release, so it may be stored
/// permanently.
constexpr std::uint64_t stable_hash(std::string_view bytes) {
  std::uint64_t hash = 0xCBF29CE484222325;
  for (const char byte : bytes) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001B3;
  return hash;
}

}  // namespace wi
