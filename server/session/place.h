#pragma once

#include <cstdint>

namespace wi {

/// Stands for an entry's index before the first prompt.
constexpr std::int64_t kOpening = -1;

/// Where in the conversation something happened.
struct Place {
  std::int64_t entry = kOpening;  ///< That of the last prompt before it, even if its turn has ended.
  std::int64_t turn = 0;
  std::int64_t step = 0;

  bool operator==(const Place&) const = default;
};

}  // namespace wi
