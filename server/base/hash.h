#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

struct XXH3_state_s;  // NOLINT(readability-identifier-naming)

namespace wi {

/// XXH3 of 64 bits, for the index. Unlike std::hash, it is the same in every build that shares that.
std::uint64_t quick_hash(std::string_view bytes);

/// XXH3 of 128 bits, as `xxh128sum` prints it. It shows damage, and not forgery.
class Checksum {
 public:
  Checksum();

  static std::string of(std::string_view bytes);

  void add(std::string_view bytes);
  std::string hex() const;

 private:
  std::shared_ptr<XXH3_state_s> state_;
};

/// FNV-1a. Unlike std::hash it is the same on every machine and in every release, so it may be stored for
/// good.
constexpr std::uint64_t stable_hash(std::string_view bytes) {
  std::uint64_t hash = 0xCBF29CE484222325;
  for (const char byte : bytes) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001B3;
  return hash;
}

}  // namespace wi
