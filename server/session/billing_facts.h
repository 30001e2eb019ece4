#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace wi {

/// A reason for a call to cost a multiple of its model's usual rates. The values are bits of a stored format.
enum class RateMode : std::uint8_t {
  Fast = 1,       ///< Claude's fast mode.
  Priority = 2,   ///< OpenAI's priority tier.
  Flex = 4,       ///< OpenAI's flex tier.
  UsOnly = 8,     ///< Claude's inference within the US.
  Regional = 16,  ///< A regional endpoint of Amazon Bedrock, which shows in the model's name.
  Peak = 32,      ///< The maker's peak hours, which show in the call's time.
};

inline constexpr std::array kRateModes{RateMode::Fast,   RateMode::Priority, RateMode::Flex,
                                       RateMode::UsOnly, RateMode::Regional, RateMode::Peak};

struct RateModes {
  std::uint8_t bits = 0;

  bool has(RateMode mode) const { return (bits & static_cast<std::uint8_t>(mode)) != 0; }
  void add(RateMode mode) { bits |= static_cast<std::uint8_t>(mode); }
  auto operator<=>(const RateModes&) const = default;
};

/// What a call's cost depends on besides its model, time and tokens. Its bytes are part of a stored format.
struct BillingFacts {
  RateModes modes;
  std::uint8_t web_searches = 0;
  /// The call's tokens are the sum of this many requests more than one, as when the model consults an advisor
  /// and then goes on.
  std::uint8_t extra_requests = 0;

  /// Limits a count to what the fields above hold, which is far more than one call ever has.
  static std::uint8_t count_of(std::int64_t count) {
    return static_cast<std::uint8_t>(std::clamp<std::int64_t>(count, 0, UINT8_MAX));
  }
  bool operator==(const BillingFacts&) const = default;
};

}  // namespace wi
