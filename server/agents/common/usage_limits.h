#pragma once

#include <algorithm>
#include <array>
#include <string_view>

#include "base/text/text.h"

namespace wi {

/// True if a turn's error says that a plan, a quota or a balance is used up. `code` is the agent's own name
/// for the error, which older builds do not log.
inline bool is_usage_limit(std::string_view code, std::string_view message) {
  constexpr auto kCodes =
      std::to_array<std::string_view>({"quota", "rate_limit", "billing_error", "usage_limit_exceeded",
                                       "api_key_spend_limit_exceeded", "project_spend_limit_exceeded"});
  constexpr auto kPhrases = std::to_array<std::string_view>(
      {"usage limit", "ve hit your", "hour limit reached", "weekly limit reached", "insufficient balance",
       "insufficient_quota", "quota exceeded", "credit balance is too low", "out of extra usage"});
  const std::string text = ascii_lowercase(first_bytes(message, 1000));
  const auto is_said = [&](std::string_view phrase) { return text.find(phrase) != std::string::npos; };
  return std::ranges::find(kCodes, ascii_lowercase(code)) != kCodes.end() ||
         std::ranges::any_of(kPhrases, is_said);
}

}  // namespace wi
